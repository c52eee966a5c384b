"""Parts of a period, and one time inside another."""

from functools import partial

from daystone.locales.zh.when.past.dates import WEEK
from daystone.when.calendar import Unit
from daystone.when.chart_parser import Rules
from daystone.when.past import nested
from daystone.when.past.nested import EARLY, LATE, MIDDLE, edge, nth_unit, part, stage
from daystone.when.past.times import every, months, quarter

rules = Rules()

rules.words("side", {"初|伊始|开头": EARLY, "中": MIDDLE, "底|末|尾": LATE})
rules.words("stage", {"初期|早期|前期": EARLY, "中期": MIDDLE, "末期|晚期|后期": LATE})
rules.words("ten_days", {"上旬": EARLY, "中旬": MIDDLE, "下旬": LATE})
rules.words("half", {"上半|前半": 0, "下半|后半": 1})
rules.add("place", "第<number>")
rules.add("place", "倒数第<number>", lambda number: -number)
rules.words("place", {"首|头一": 1, "最后[一]|末": -1})
rules.words("end", {"前|头": 1, "后|最后": -1})

rules.add("time", "<time><side>|<time>(年|月)<side>", edge)
rules.add("time", "<time>[的]<stage>", stage)
rules.add("time", "年<side>|年终", lambda side=LATE: edge(every(Unit.YEAR), side))
rules.add("time", "月<side>", partial(edge, every(Unit.MONTH)))
rules.add("time", "初<time:season>|早<time:season>", partial(stage, stage=EARLY))
rules.add("time", "(深|晚|暮)<time:season>|<time:season>末", partial(stage, stage=LATE))
rules.add("time", "<time:season>初", partial(stage, stage=EARLY))
rules.add("time", "<index:half>年", lambda index: months(1 + 6 * index, 6))
rules.add("time", "<index:half>[个]月", partial(part, every(Unit.MONTH), parts=2))
rules.add("time", "<index:ten_days>", partial(part, every(Unit.MONTH), parts=3))


rules.add("quarter", "[第]<number>季度|第<number>个季度|q<number>|首[个]季度", partial(quarter, number=1))
rules.add("time", "<quarter>")
rules.add("time", "<time>[的]<place>[个]<inner:weekday>", nested.nth_weekday)
rules.add("time", "<time>[的]<place><unit>", nth_unit)
rules.add("time", "<time>[的]<place>月", partial(nth_unit, unit=Unit.MONTH))
rules.add("time", "<time>[的]<place:end><count:number><unit>", nth_unit)
rules.add("time", "<time>[的]<place:end><count:number>月", partial(nth_unit, unit=Unit.MONTH))
rules.add("time", f"<time>[的]那[一|个]{WEEK}", partial(nested.holding, Unit.WEEK))
rules.add("time", "<time>[的]那个月", partial(nested.holding, Unit.MONTH))
rules.add("time", "<time>[的]那个周末", nested.weekend_of)
rules.add("time", "<time>[的]周末", lambda time: nested.weekend_of(time) if time.festival else None)
rules.add("time", "<outer:time>[的|,]<inner:time>", nested.within)
