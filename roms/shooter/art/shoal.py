"""The small machines of the reef, pixel by pixel. `palette.KEY` gives the letters."""

from roms.art_kit import Picture, blank, outline, paste, sheet
from roms.shooter.art.palette import INK, inked, pixels

MINNOW = """
    ......KLLK..
    ....EKKJJI..
    ..EFwwFFDFE.
    .FwFFFFEDFED
    EFqpnFEECEDD
    FFponEEDCDDC
    EEnnnDDDBDCC
    .AAwADDKLKB.
    .DDDDCCBJKJ.
    ..CCCBB..II.
    ............
"""
TAILS = (
    "...LK ..KJ. .KJH. KJH.. JI... HJI.. .HJI. ..HI. ...HH",
    "..L.. .KJ.. .KI.. KJH.. JI... HJH.. .JI.. .HI.. ..H..",
    "..... .K... .J... KJ... JI... HI... .I... .H... .....",
)
RED = ("ABCDEFpqon", "mnoppq4530")
FRY = """
    ...KL.....
    .EFFED..LK
    Eqp#FDCKJ.
    Fpo#DCCJI.
    DD#DCB..IH
    .CCBA.....
    ...JI.....
    ..........
"""
FRY_FLICK = """
    ....KL....
    .EFFED....
    Eqp#FDC.K.
    Fpo#DCCKJI
    DD#DCB..H.
    .CCBA.....
    ....JI....
    ..........
"""
DART = """
    KLK...................
    .IKLK.................
    ..HJKLK.DEFFFE........
    ...#EFF#FFFEEFFFE.....
    1qr#FEE#EED#rq#EEFFFFw
    2pq#DDC#DDC#po#CCDDCC.
    ...#CCB#CCBBBCBBA.....
    ..HIJJI.ABBBBA........
    .HIJI.................
    HII...................
"""
BARREL = """
    .kllk#KLLK#lllk#LK
    klkji#JKKJ#kkkj#Kq
    jjiih#IJJI#iiih#Jo
    .hhhg#HHHH#hhhg#HH
"""
TURRET = """
    ........EFFFED........
    ......EFwwFFEEDC......
    .....EFwFE####DDC.....
    ....EFFFE#qrpo#DCB....
    ...EFFEED#pqon#CCBB...
    ...FFEEDD#oonn#CCBB...
    ..EFEEDDDC####CCBBCA..
    ..EEDDDCCCCCCCBBBBCA..
    ..##################..
    .KLLKLKKJKJJJJIJIIHIH.
    .JKIHKJIHJJIHIIHGIHGH.
    ######################
    klk#lkkj#kjjji#jiih#ih
    jji#jiih#iihhh#ihhg#hg
"""
CRAB = """
    .........qr..qr.........
    .........po..po.........
    .rrq......C...C.........
    rqqpo...EFFFFEEDD.......
    q.#po.EFwwFFEEEDDDC.....
    ..rqoEFFFEE#KL#DDDCCB...
    q#qpnFFEEED#JI#DCCCCBB..
    pqpon#EDDDDD##CCCCBBBCA.
    .onn#KLKKJKJJJIJIIHIHHH.
    ...nHJ#IIHIHHHGHHGGHGG..
    ......#hiihhhhhhhggg....
"""
CRAB_LEGS = (
    "..KJ. .KJH. KJ... qo... po... p.... o.... n....",
    "..KJ. .KJH. .qo.. .po.. ..p.. ..o.. ..o.. ..n..",
    "..KJ. ..JKI ...qo ...po ....p ....o ....o ....n",
    "..KJ. KKJH. qo... po... .p... .n... ..... .....",
)


def minnow(tail: int, swap: tuple[str, str] = ("", "")) -> Picture:
    picture = blank(16, 12)
    paste(picture, pixels(MINNOW, swap))
    paste(picture, pixels(TAILS[tail]), 11, 1)
    return inked(picture)


def crab(step: int) -> Picture:
    picture = blank(26, 20)
    for leg, x in enumerate((4, 9, 14, 19)):
        shape = pixels(CRAB_LEGS[(step + 2 * leg) % 4])
        paste(picture, shape if leg < 2 else shape[:, ::-1], x, 11)
    paste(picture, pixels(CRAB), 1, 1 + step % 2)
    return outline(picture, INK)


def pictures() -> dict[str, Picture]:
    beat = (0, 1, 2, 1)
    return {
        "minnow": sheet([minnow(tail) for tail in beat]),
        "minnow_red": sheet([minnow(tail, RED) for tail in beat]),
        "fry": sheet([inked(pixels(rows)) for rows in (FRY, FRY_FLICK)]),
        "dart": sheet([inked(pixels(DART, ("12", jet))) for jet in ("po", "..")]),
        "barrel": inked(pixels(BARREL)[:, 2:]),
        "turret": inked(pixels(TURRET)),
        "crab": sheet([crab(step) for step in range(4)]),
    }
