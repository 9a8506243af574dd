"""Source, and the bytes that it gives. " | " separates lines."""

import pytest

from tests.asm.building import build, errors_of, hex_of, warnings_of

LABELS = [
    ("a1 nop | !b1 nop | .x jr a1.x", "00 00 18 fe"),
    ("one+*: ld ix,0 | two+*: ld (ix+1),2 |  db one,two", "dd 21 00 00 dd 36 01 02 02 07"),
    ("1 nop |  dw 1_b,1_F+1 | 1: |  ld a,1b", "00 00 00 06 00 3e 01"),
    (" nop | 1 jp z, 1b+2", "00 ca 03 00"),
    ("   >x: nop |  >.y db .y", "00 01"),
    ("x!y?#@ = 3 |  db x!y?#@, x!y?#@!=3", "03 00"),
    ("  x = 2 |   y equ 3 |   size: db x,y |   page = 4 |  db page", "02 03 04"),
    (
        "size db 1 | end | set ld a,1 | sub ret | in equ 2 |  db size,end,set,sub,in",
        "01 3e 01 c9 00 01 01 03 02",
    ),
    ("jp end | call sub | end: | sub: ret", "c3 06 00 cd 06 00 c9"),
    (" call halt | halt |  ret", "cd 03 00 c9"),
    (
        " macro m |  db 5 |  endm | f if 1 | .else | .end m |  endif | end m |  db .x | .x",
        "05 05 03",
    ),
    (".org 2 | .db 1 | e: djnz e |  bit b,a | b = 1", "01 10 fe cb 4f"),
    (" nop | ENDP |  ret", "00 c9"),
    (" macro m |  db 5 |  endm | out m |  m:m", "05 05 05"),
    ("k = 1 |  module m |  db k | k equ 2 |  db k,@k |  endmodule", "02 02 01"),
    ("k equ 1 |  module m | k equ k |  endmodule |  db m.k", "01"),
    (" module a | x nop |  module b | x db x,a.x |  endmod |  db b.x |  endmod", "00 01 00 01"),
    (" nop |  module m | @g: | .l db g.l |  endmodule | .z db _.z", "00 01 02"),
    (" module m | @g: | .l nop |  endmodule |  db g.l", "00 00"),
    (" db high+1, low-1, high $200, low -1 | high nop | low", "05 04 02 ff 00"),
    ("f | .l djnz.l |  if!0 |  and$0f |  endif", "10 fe e6 0f"),
    (" struct S | x byte 7 |  ends | size S |  call macro | macro:", "07 cd 04 00"),
    (" ld a,(De) |  ld Bc,Hl", "1a 44 4d"),
    (" ld a,(De) |  ld bc,Hl | De ld a,(DE) | Hl", "3a 06 00 01 07 00 1a"),
    (".if 0 |  nop | .else | .else2 ret | .endif |  macro m#1 |  nop | .endm |  m#1", "c9 00"),
    (" define PUT db |  define quiet opt listoff | quiet | PUT 1 |  end | /* notes", "01"),
    (" db n | n = 1 | n = 2", "02"),
    (" proc |  local x | x jr x |  endp |  proc |  local x | x jr x |  endp", "18 fe 18 fe"),
    (
        "f nop | .a ds 2 :.: nop | .b nop :: nop | g db sizeof f, sizeof(f.a)",
        "00 00 00 00 00 00 05 02",
    ),
]
DATA = [
    (' db "ab"Z, "cd"C, "e" .. \'f\', "", "a"+1', "61 62 00 63 e4 65 66 62"),
    (" dc 'a', 'ab', \"a\", 1", "61 61 e2 e1 01"),
    (' abyte 2 4,"a" |  abytec 1 "ab",0 |  abytez -1 "b"', "06 63 62 e3 01 61 00"),
    (' dp "hi",1 |  dh "01 23",45 |  hex FF', "03 68 69 01 01 23 45 ff"),
    (" d24 $123456 |  dd -2 |  .dw 1 |  defg -------1", "56 34 12 fe ff ff ff 01 00 01"),
    (" ds 4,1,'x' |  block 0,1 |  ds 1 |  dw ?", "01 78 78 78 00 00 00"),
    (" org 1 |  align 4,$ff |  align |  nop |  align 2", "ff ff ff 00 00"),
    (" org 9 |  phase 100 | x db $,$$$ |  org 50 |  db $,$$$x |  dephase", "64 09 32 09"),
    (" ds 2 |  ret |  org 1 |  db 7", "00 07 c9"),
    (" db 7 |  org 0 |  ds 2", "07 00"),
    (' db 1, \\ |  2 ; three \\ |  db "/*" /* a /* b */ c */ ,3', "01 02 2f 2a 03"),
    (" db'a;',',' : db\"\\\"\" // x", "61 3b 2c 22"),
    (' db "\\q"', "5c 71"),
    (" dg '#.......' |  dh '01' |  in a,254 |  out 254,a", "80 01 db fe d3 fe"),
    (' jr z,$,c,$ |  display "a",', "28 fe 38 fe"),
    (" mmu 3, 1, $c000 |  db high $", "c0"),
]
CONDITIONS = [
    (" if 0 |  if 1 |  junk ' |  else |  endif |  elseif 2 |  db 1 |  else |  db 2 |  endif", "01"),
    (" ifn 1 : db 1 : else : db 2 : endif", "02"),
    ("if 1 | nop | else | ret | endif", "00"),
    (" if later |  db 1 |  endif | later equ 1", "01"),
    (" ds stop-start | start nop | stop", "00 00"),
    (" if far-$ < 100 |  jr far |  else |  jp far |  endif |  ds 1 | far", "18 01 00"),
    (" ifused b1 | b1 ret |  endif |  ifused a1 | a1 jr b1 |  endif |  jr a1", "c9 18 fd 18 fc"),
    ("x: ifused |  db 1 |  endif |  ifnused y |  db 2 |  endif", "02"),
    (" module m |  db lib |  endmodule |  ifused lib | lib db 9 |  endif", "01 09"),
    (" db f | f |  module m |  ifused f | f db 9 |  endif |  endmodule", "01"),
    ("f | .l |  ifused |  db 1 |  endif |  db .l", "01 00"),
    (' macro m s |  if s != "" |  db s |  endif |  endm |  m "" |  m "hello"', "68 65 6c 6c 6f"),
    (' db "spectrum" == "spectrum", "xspec" = "yspec"', "ff 00"),
    (" ifused go | go ret |  endif |  end go", "c9"),
    (" db exist x, exist y | x", "ff 00"),
    (" ifnused x | x = 5 |  endif |  db x |  ifnused x | x = 6 |  endif |  db x", "05 05"),
    ("x = 7 |  ifnused x | x = 5 |  endif |  db x", "07"),
    (" macro Else |  db 1 |  endm |  if 0 |  Else |  db 2 |  else |  Else |  endif", "01"),
    (" if 0 |  lua |  if x then |  end |  endlua |  endif |  nop", "00"),
    (" ifn exist x | x equ 5 |  endif |  db x", "05"),
    (" ifdef _SJASMPLUS |  db __LINE__, __COUNTER__, __COUNTER__ |  endif", "02 00 01"),
]
DEFINES = [
    (' define a1 b1+1 |  define b1 2 |  db a1, "a1"', "03 61 31"),
    (" define x 1 |  define+ x 2 |  db x |  undefine x |  ifndef x |  db 3 |  endif", "02 03"),
    (" define op set 4,e |  op |  op: op", "cb e3 cb e3 cb e3"),
    (" define id red | v_red = 1 |  db v_id |  opt --syntax=s | v_id = 2 |  db v_id", "01 02"),
    (" define p1 x |  define full p1 _ y | xy = 4 |  db full", "04"),
    (' define Q " |  define N ab |  db Q _ N _ Q', "61 62"),
    (" defarray t 5,<6,7> |  defarray+ t 8 |  dup t[#],k |  db t[k] |  edup", "05 06 07 08"),
    (" define DEBUG |  macro DEBUG_put |  db 1 |  endm |  DEBUG_put", "01"),
    (" define none |  db none 1", "01"),
]
MACROS = [
    (' macro m a1,b1 |  db a1,b1 |  endm |  m <1,2 !> 1>, "x,y"', "01 ff 78 2c 79"),
    (" macro m a1,b1 |  db a1,b1 |  endm |  m b1=1, a1=<2,3> |  m pair(0,1),2", "02 03 01 01 02"),
    (" macro m n | n_x: db n_x |  endm |  nop |  m p |  db p_x", "00 01 01"),
    (" opt --syntax=s |  macro m n | n _ _x: db $f, n _ _x |  endm |  m f", "0f 00"),
    (" macro m n? | .n?_l jr .n?_l |  endm |  m a |  m a", "18 fe 18 fe"),
    (" macro m |  jr .out |  endm | f m | .out ret", "18 00 c9"),
    (" macro m |  jr .s | .s |  endm | f | .s nop |  m", "00 18 00"),
    (" macro m | @.x nop |  endm | f m |  db f.x", "00 00"),
    (" macro m | n = 1 |  endm | f | .l m |  jr .l", "18 fe"),
    (" macro in1 |  db x |  endm |  macro out1 x |  in1 |  endm |  out1 7", "07"),
    ("djnz macro t |  dec c |  @djnz t |  endm | 1 djnz 1b |  DJNZ $", "0d 10 fd 10 fe"),
    (" nop |  macro nop |  db 1 |  endm |  nop", "00 01"),
    (" macro m n |  db n |  if n |  m n-1 |  endif |  endm |  m 2", "02 01 00"),
    (" macro m |  db 1 |  if 1 |  exitm |  endif |  db 2 |  endm |  m |  db 3", "01 03"),
    (" macro m |  local x | x jr x |  endm |  m |  m", "18 fe 18 fe"),
    (" macro make n |  macro n |  db 4 |  endm |  endm |  make q |  q", "04"),
    (" define v 1 |  macro m v |  db v |  endm |  m 2", "02"),
    (" rept 2,i,5,2 |  dup 2,j |  db i+j |  edup |  endm |  dup 0 |  junk |  edup", "05 06 07 08"),
    (" macro m a1 |  db 1 a1 |  endm |  m |  m +1", "01 02"),
    (" macro m a1 |  db a1 |  endm |  m$0a", "0a"),
    (" macro Dup |  nop |  endm |  macro irp |  Dup |  endm |  dup 2 |  irp |  edup", "00 00"),
    (" macro unused |  lua pass1 |  while x do |  end |  endlua |  endm |  nop", "00"),
    (' macro m a1 |  db "\x01",a1 |  endm |  m 2', "01 02"),
    (" irp r1,b,c |  inc r1 |  endm", "04 0c"),
    ("n = 3 |  while n |  db n | n = n-1 |  endw", "03 02 01"),
    (" while $ < 3 |  db $ |  endw", "00 01 02"),
    (" .(3-1) and 1 : .2 .2 nop", "e6 01 e6 01 00 00 00 00"),
    ("n = later |  dup 3000 | n = n+1 |  edup |  dw n | later", "ba 0b"),
]
PASMO = [
    (
        "call$me: ld a,'$' |  dw callme, call$me$ |  ex af,af' : db 'a$b'",
        "3e 24 00 00 00 00 08 61 24 62",
    ),
    (" db defined x ? x : 2, 0 ? 1 : 0 ? 2 : 3 : db ? : nop", "02 03 00 00"),
    (" db later ? later : 1/(later-1) | later", "01"),
    ("defined equ 5 |  db defined +1, defined - 1", "06 04"),
    (" if defined x && x > 1 |  junk |  endif |  define y 0 |  db defined y, 1||x", "ff ff"),
    ("m macro ?a |  local ?l | ?l: db ?a, ?l |  endm |  m 5 |  m 6", "05 00 06 02"),
    (
        "m macro r |  rept -1 |  if nul r |  exitm |  endif |  inc r |  .shift |  endm |  endm"
        " |  m b,c |  m |  m d",
        "04 0c 14",
    ),
    (
        "m macro a1,b1 |  irp v,1,2 |  if not nul b1 |  db v+a1 |  endif |  endm |  endm"
        " |  m 1 |  m 2,x",
        "03 04",
    ),
    ("nul equ 0 | m macro a1 |  db a1,nul |  endm |  m 1", "01 00"),
    ("m macro |  db 1 | m macro |  db 2 |  endm |  endm |  m |  m", "01 02"),
    (" macro m |  if 0 |  db 1 |  else |  db 2 |  endm |  m", "02"),
    ("n equ 9 |  rept 2,n,5 |  db n |  endm |  db n", "05 06 09"),
    ("10 org 4 | 20 x equ 2 | 30 go ld a,x | 40 jr go", "3e 02 18 fc"),
    ("  go ld a,1 |    text db 'a' |  dw go,text", "3e 01 61 00 00 02 00"),
]
DOT = " struct C | r byte 4 | g byte 5 |  ends |  struct D | x byte 8 | c C 10 |  ends | "
STRUCTS = [
    (DOT + " db D, D.c.g | v D |  db v.c.g", "03 02 08 0a 05 04"),
    (DOT + " D ,,3 |  D {6 {,7}} |  D ,{1,2} |  D 1,2,3,", "08 0a 03 06 0a 07 08 01 02 01 02 03"),
    (DOT + " D { |   1 |   { 2, later } | } | later nop", "01 02 03 00"),
    (DOT + " D 1 x+1 (3) | x D 7 -1 {'a' 0}", "01 04 03 06 61 00"),
    (DOT + " D $, $, $+8 |  struct E | x byte | c C 0,$ |  ends |  E", "00 01 0a 00 00 03"),
    (DOT + "v D = $40 |  db v, v.c.g", "40 42"),
    (
        " struct S,1 | a1 word S |  align 4 | b1 # 2,7 |  d24 1 |  ends |  S",
        "00 09 00 00 07 07 01 00 00",
    ),
    (
        " struct S | t text 4,{'a','b'} | n byte |  ends |  S |  S {{'x'},1}",
        "61 62 62 62 00 78 62 62 62 01",
    ),
    (" struct S | size byte | bit byte |  if 0 | z word |  endif | end | ends |  db S.end", "02"),
    (" module m |  struct S | x byte 1 |  ends |  S |  endmodule |  m.S |  db m.S", "01 01 01"),
    (" db S.y, sizeof S |  struct S | x word | y word |  ends", "02 04"),
]


@pytest.mark.parametrize(
    ("source", "expected"), [*LABELS, *DATA, *CONDITIONS, *DEFINES, *MACROS, *PASMO, *STRUCTS]
)
def test_source_gives_bytes(source, expected):
    assert hex_of(source) == expected


@pytest.mark.parametrize(
    ("source", "line", "cause"),
    [
        (" nop |  if 1", 2, "no ENDIF"),
        (" if 0 |  nop", 1, "no ENDIF"),
        (" else", 1, "no IF"),
        (" if 0 |  else if 1 |  endif", 2, "follow ELSE"),
        (" macro m |  nop", 1, "no ENDM"),
        (" edup", 1, "is open"),
        (" dup -1 |  edup", 1, "cannot repeat"),
        (" opt --syntax=s |  macro m a1 |  endm |  m", 4, "takes 1 argument, not 0"),
        (" opt --syntax=s |  macro m |  if 1 |  endm |  m", 3, "no ENDIF"),
        (" .shift", 1, "belongs in a macro"),
        (" cal halt", 1, "not an instruction"),
        (" lda byte+1", 1, "8080"),
        (" macro m |  endm |  macro m |  endm", 3, "twice"),
        (" define x 1 |  define x 2", 2, "already"),
        (" defarray t 1 |  db t[1]", 2, "no element 1"),
        ("x equ 1 | x = 2", 2, "twice"),
        (" jr 1f", 1, "no label 1 follows"),
        ("x+*: nop", 1, "needs an instruction"),
        (" struct S | x byte", 1, "no ENDS"),
        (DOT + " C 1,2,3", 9, "too many values"),
        (DOT + " C 1 2 3", 9, "too many values"),
        (DOT + " C 256", 9, "does not fit"),
        (" ds -1", 1, "cannot reserve"),
        (" ds 1,1,2", 1, "do not fit"),
        (" align 3", 1, "cannot align"),
        (" abyte 1 256", 1, "does not fit"),
        (" dg ###", 1, "eight"),
        (" db 1,", 1, "missing"),
        (" org $ffff |  nop |  nop", 3, "runs past"),
        (" nop | /* open", 2, "no */"),
        (" assert 1 == later, too big | later", 1, "assertion failed: too big"),
        (' error "at ", later | later', 1, "at 0"),
        (" lua |  x = 'y |  endlua", 1, "LUA is refused"),
        (" opt --zxnext", 1, "another CPU"),
        (" nextreg 1,2", 1, "Z80N"),
        (" if x == 0 |  nop |  endif | x", 1, "x will not settle"),
    ],
)
def test_mistake_is_the_only_error(source, line, cause):
    (error,) = errors_of(source)
    assert error.where.line == line
    assert cause in error.message


def test_a_file_included_by_a_macro_sees_its_arguments():
    assert hex_of(" macro m v |  include part |  endm |  m 1 |  m 2", {"part": " db v"}) == "01 02"


def test_a_rebuild_follows_a_size_that_is_defined_later():
    source = " ds n |  dup n |  db n |  edup | n equ {}"
    built = [hex_of(source.format(n)) for n in (2, 2, 1, 1, 0)]
    assert built == ["00 00 02 02", "00 00 02 02", "00 01", "00 01", ""]


def test_a_lone_unindented_instruction_is_refused():
    (error,) = errors_of(" nop | " * 60 + "SCF")
    assert (error.code, error.where.line) == ("label-or-instruction", 61)


def test_writing_over_filled_padding_warns():
    program = build(" ds 3,32 |  org 0 |  db 'a'")
    assert program.image == b"a  "
    assert [each.severity for each in program.diagnostics] == ["warning"]


def test_encoding_reaches_every_string_that_is_stored():
    source = (
        ' encoding "DOS" | x equ "я" |  db x |  ds 1,"я" |  struct S | a1 byte "я"'
        ' | b1 text 1,{"я"} |  ends |  S |  S "ю",{"ю"}'
    )
    assert hex_of(source.replace(" | ", "\n").encode("cp1251")) == "ef ef ef ef ee ee"


def test_a_nested_disp_is_ignored_with_a_warning():
    source = " disp 8 |  disp 16 |  db $ |  ent |  db $"
    assert (hex_of(source), len(warnings_of(source))) == ("08 01", 1)


def test_display_shows_final_values():
    (note,) = build(' display "at ",x,/d," ",x,/b,x |  ds 17 | x').diagnostics
    assert note.message == "at 0x0011 17%00010001"


def test_dos_encoding_converts_strings():
    assert hex_of(' encoding "DOS"\n db "Яя"'.encode("cp1251")) == "9f ef"


def test_flat_image_starts_at_the_lowest_address_written():
    program = build(" org $9000 |  ret |  org 5 | x |  org $8fff |  nop")
    assert (program.origin, program.image) == (0x8FFF, b"\0\xc9")


@pytest.mark.parametrize(
    ("string", "data", "warnings"),
    [
        (r'"\33["', b"\\33[", 1),
        (r'"a\012"', b"a\x0012", 1),
        (r'"a\0b\\1"', b"a\0b\\1", 0),
        (r"'\33'", b"\\33", 0),
    ],
)
def test_an_escape_that_pasmo_reads_as_octal_warns(string, data, warnings):
    program = build(f" db {string}")
    assert (program.image, len(program.diagnostics)) == (data, warnings)
