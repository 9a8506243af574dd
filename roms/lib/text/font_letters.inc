; The built-in font's characters beyond ASCII. Each is a shape of font_sheet.inc under an accent.

SHAPE_GRAVE         equ 128
SHAPE_ACUTE         equ 129
SHAPE_CIRCUMFLEX    equ 130
SHAPE_TILDE         equ 131
SHAPE_DIAERESIS     equ 132
SHAPE_RING          equ 133
SHAPE_BLANK         equ 134
SHAPE_DOTLESS_I     equ 135
SHAPE_SHORT_A       equ 136
SHAPE_SHORT_E       equ 137
SHAPE_SHORT_I       equ 138
SHAPE_SHORT_N       equ 139
SHAPE_SHORT_O       equ 140
SHAPE_SHORT_U       equ 141
SHAPE_SHORT_Y       equ 142
SHAPE_ARROW         equ 143
SHAPE_WHOLE         equ 144     ; the first of those that are drawn whole

FONT_ARROW          equ $25bc   ; ▼

    struct FontLetter
code_point  word
shape       byte
accent      byte SHAPE_BLANK
    ends

; A vowel with a grave, an acute and a circumflex, which are neighbours in Unicode, and a diaeresis.
    macro _vowel shape, with_grave, with_diaeresis
    FontLetter with_grave, shape, SHAPE_GRAVE
    FontLetter with_grave + 1, shape, SHAPE_ACUTE
    FontLetter with_grave + 2, shape, SHAPE_CIRCUMFLEX
    FontLetter with_diaeresis, shape, SHAPE_DIAERESIS
    endm

    section data, optional, align 512       ; so that the window shows all of it
font_letters:
    _vowel 'e', $00e8, $00eb                            ; è é ê ë
    _vowel 'a', $00e0, $00e4                            ; à á â ä
    _vowel SHAPE_DOTLESS_I, $00ec, $00ef                ; ì í î ï
    _vowel 'o', $00f2, $00f6                            ; ò ó ô ö
    _vowel 'u', $00f9, $00fc                            ; ù ú û ü
    _vowel SHAPE_SHORT_A, $00c0, $00c4                  ; À Á Â Ä
    _vowel SHAPE_SHORT_E, $00c8, $00cb                  ; È É Ê Ë
    _vowel SHAPE_SHORT_I, $00cc, $00cf                  ; Ì Í Î Ï
    _vowel SHAPE_SHORT_O, $00d2, $00d6                  ; Ò Ó Ô Ö
    _vowel SHAPE_SHORT_U, $00d9, $00dc                  ; Ù Ú Û Ü
    FontLetter $00e3, 'a', SHAPE_TILDE                  ; ã
    FontLetter $00c3, SHAPE_SHORT_A, SHAPE_TILDE        ; Ã
    FontLetter $00f5, 'o', SHAPE_TILDE                  ; õ
    FontLetter $00d5, SHAPE_SHORT_O, SHAPE_TILDE        ; Õ
    FontLetter $00f1, 'n', SHAPE_TILDE                  ; ñ
    FontLetter $00d1, SHAPE_SHORT_N, SHAPE_TILDE        ; Ñ
    FontLetter $00e5, 'a', SHAPE_RING                   ; å
    FontLetter $00c5, SHAPE_SHORT_A, SHAPE_RING         ; Å
    FontLetter $00fd, 'y', SHAPE_ACUTE                  ; ý
    FontLetter $00dd, SHAPE_SHORT_Y, SHAPE_ACUTE        ; Ý
    FontLetter $00ff, 'y', SHAPE_DIAERESIS              ; ÿ
    FontLetter $0178, SHAPE_SHORT_Y, SHAPE_DIAERESIS    ; Ÿ
    FontLetter $00c7, SHAPE_WHOLE + 0                   ; Ç
    FontLetter $00e7, SHAPE_WHOLE + 1                   ; ç
    FontLetter $00c6, SHAPE_WHOLE + 2                   ; Æ
    FontLetter $00e6, SHAPE_WHOLE + 3                   ; æ
    FontLetter $0152, SHAPE_WHOLE + 4                   ; Œ
    FontLetter $0153, SHAPE_WHOLE + 5                   ; œ
    FontLetter $00d8, SHAPE_WHOLE + 6                   ; Ø
    FontLetter $00f8, SHAPE_WHOLE + 7                   ; ø
    FontLetter $00d0, SHAPE_WHOLE + 8                   ; Ð
    FontLetter $00f0, SHAPE_WHOLE + 9                   ; ð
    FontLetter $00de, SHAPE_WHOLE + 10                  ; Þ
    FontLetter $00fe, SHAPE_WHOLE + 11                  ; þ
    FontLetter $00df, SHAPE_WHOLE + 12                  ; ß
    FontLetter $00a1, SHAPE_WHOLE + 13                  ; ¡
    FontLetter $00bf, SHAPE_WHOLE + 14                  ; ¿
    FontLetter $00ab, SHAPE_WHOLE + 15                  ; «
    FontLetter $00bb, SHAPE_WHOLE + 16                  ; »
    FontLetter $20ac, SHAPE_WHOLE + 17                  ; €
    FontLetter $00a3, SHAPE_WHOLE + 18                  ; £
    FontLetter $00b0, SHAPE_WHOLE + 19                  ; °
    FontLetter $00aa, SHAPE_WHOLE + 20                  ; ª
    FontLetter $00d7, SHAPE_WHOLE + 21                  ; ×
    FontLetter $00b7, SHAPE_WHOLE + 22                  ; ·
    FontLetter $2026, SHAPE_WHOLE + 23                  ; …
    FontLetter FONT_ARROW, SHAPE_ARROW                  ; ▼
    FontLetter $00ba, SHAPE_WHOLE + 19                  ; º
    FontLetter $00a9, '@'                               ; ©
    FontLetter $2665, FONT_HEART                        ; ♥
    FontLetter $2018, "'"                               ; ‘
    FontLetter $2019, "'"                               ; ’
    FontLetter $201c, '"'                               ; “
    FontLetter $201d, '"'                               ; ”
    FontLetter $201e, '"'                               ; „
    FontLetter $2013, '-'                               ; –
    FontLetter $2014, '-'                               ; —
    FontLetter $00a0, ' '                               ; no-break space
    FontLetter $202f, ' '                               ; narrow no-break space
FONT_LETTERS equ ($ - font_letters) / FontLetter
    assert FONT_LETTERS <= FONT_CODES - FONT_ASCII
