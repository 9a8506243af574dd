"""Which cells of each stage are solid."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Cells: TypeAlias = NDArray[np.bool_]

COLUMNS, ROWS = 384, 14


def walls(floor: str, ceiling: str) -> Cells:
    """Floor and ceiling, each written as `column:rows` wherever its thickness changes."""
    solid = np.zeros((2, ROWS, COLUMNS), bool)
    for side, steps in zip(solid, (floor, ceiling), strict=True):
        for step in steps.split():
            column, rows = map(int, step.split(":"))
            side[:, column:] = (np.arange(ROWS) < rows)[:, None]
    return np.asarray(solid[0, ::-1] | solid[1])


def reef() -> Cells:
    return walls(
        "64:1 70:2 75:3 79:2 83:1 90:2 95:3 97:4 101:5 102:6 106:5 107:4 109:3 113:2 118:1 "
        "126:2 134:1 144:2 149:3 153:4 157:3 159:2 166:1 174:2 179:3 184:2 190:1 197:2 202:3 "
        "206:4 207:5 209:6 213:5 214:4 216:3 220:2 227:1 235:2 240:3 245:4 249:3 251:2 258:1 "
        "270:2 277:3 282:4 287:3 289:2 295:1 302:2 307:3 312:4 316:3 320:2 327:1 334:2 339:3 "
        "343:2 348:1 360:0",
        "160:1 165:2 169:3 174:2 178:1 186:2 190:3 195:2 199:1 221:2 226:3 232:2 237:1 252:2 "
        "259:3 264:2 269:1 278:2 284:1 290:2 294:3 300:2 305:1 318:2 324:3 330:2 335:1 341:0",
    )


def foundry() -> Cells:
    solid = walls(
        "0:1 14:2 28:3 32:2 38:6 41:2 48:1 78:2 84:3 88:4 93:2 104:7 107:2 113:1 122:2 138:3 "
        "144:2 149:1 176:2 252:3 257:2 268:1 280:2 284:6 287:2 296:3 301:2 306:1 334:2 339:5 "
        "343:3 347:2 354:1",
        "0:1 20:2 26:1 34:2 46:6 49:2 52:1 76:2 82:1 92:2 96:6 99:2 110:3 114:5 117:2 124:1 "
        "132:2 146:1 174:2 254:1 262:2 276:3 280:2 292:7 295:2 304:1 330:2 332:5 335:2 346:4 "
        "350:2 356:1",
    )
    for left, right, top, bottom in (
        (57, 73, 6, 8),
        (61, 68, 5, 6),
        (153, 171, 6, 8),
        (159, 167, 8, 9),
        (310, 317, 5, 7),
        (319, 327, 7, 9),
    ):
        solid[top:bottom, left:right] = True
    return solid


def nerve() -> Cells:
    return walls(
        "0:1 12:2 24:3 29:4 34:3 38:2 44:3 49:4 53:3 56:2 76:3 81:2 98:1 104:2 122:3 127:2 "
        "138:1 148:3 152:4 156:3 159:2 178:3 183:2 200:1 208:2 232:3 236:4 240:5 244:4 247:3 "
        "251:2 264:1 276:2 282:3 286:4 290:5 294:6 299:5 302:4 305:3 308:2 311:1 322:2 326:3 "
        "330:4 334:5 339:4 342:3 346:2 364:1",
        "0:1 16:2 27:1 33:2 38:3 41:4 46:3 49:2 74:1 82:2 96:3 102:2 120:1 130:2 142:3 147:2 "
        "152:1 158:2 176:1 184:2 198:3 205:2 230:3 234:2 238:1 246:2 250:3 255:2 268:1 276:2 "
        "284:1 300:2 304:3 307:4 310:5 313:6 318:5 322:4 326:3 330:2 334:1 342:2 364:1",
    )


def nerve_cells() -> Cells:
    """The soft walls, which bulge in the middle."""
    soft = np.zeros((ROWS, COLUMNS), bool)
    for left, width in ((64, 3), (87, 3), (110, 4), (165, 3), (189, 4), (215, 5)):
        soft[:, left : left + width] = True
        soft[5:9, left - 1] = True
    return soft & ~nerve()
