"""Warnings, the limits of a repeat, how the pieces of a time join, and answers to "when?"."""

from dataclasses import replace

from daystone.when.calendar import Unit, step
from daystone.when.chart_parser import Rules
from daystone.when.future.due_time import NIGHT, DueTime, also, as_lapse, corrected, merged, on_days
from daystone.when.past.relations import shifted

rules = Rules()

rules.add("lapse", "<span>", as_lapse)
rules.add("lapse", "<length>", lambda length: length.most)
rules.add("piece", "(提前|提早)[个]<lapse>|前<lapse:minutes>", lambda lapse: DueTime(shift=-lapse))
rules.add("minutes", "<span>", as_lapse)
rules.words(
    "piece",
    {
        "前一天|头[一]天": DueTime(shift=-step(Unit.DAY)),
        "前一晚": DueTime(shift=-step(Unit.DAY), day_parts=(NIGHT,)),
    },
)

rules.add("piece", "[从|自]<time>(开始|起)", lambda time: None if time.hours else DueTime(start=time))
rules.add("piece", "从<start:time>[开始|起](到|至)<end:time>[为止|止]", DueTime)
rules.add("piece", "([一]直到|到|持续到|截止到|截至)<end:time>[为止|止|结束]", DueTime)
rules.add(
    "piece",
    "(连续|持续|连着|一连|[一|总]共|为期|接下来[的]|未来|今后)<length>[里|内]",
    lambda length: DueTime(lasting=length.most),
)
rules.add("piece", "([一|总]共|连续)<count:number>次", DueTime)
rules.add("piece", "除[了]<without:week_days>[[以|之]外]|<without:week_days>(除外|不用)", DueTime)


@rules.reads("said", "<first:said>[的|,]<second:piece>")
def _then(first: DueTime, second: DueTime) -> DueTime | None:
    """The day comes before its hour, so a day after one is another matter: 八点，明天的票."""
    return None if first.has_hour and second.days and not second.corrects else merged(first, second)


rules.add("said", "<piece>")
rules.add("said", "<first:said>(和|跟|还有|以及)<second:said>", also)
rules.add(
    "piece", "[啊|哦|噢|哎](不对|不是|不,|说错了|错了|我是说)[,][是|应该是|改成|还是]<said:piece>", corrected
)
rules.add("said", "(在|于)<said>|<said>([的]时候|吧)", lambda said: replace(said, doubtful=False))
rules.add(
    "said",
    "<said>[,](持续|连续)<minutes>",
    lambda said, minutes: replace(said, lasting=minutes) if said.step else None,
)

TO = "[[改|换|挪|移|放|调|推迟|推|延|延后|提前|定|设](到|成|为|在|至)|到]"
rules.add("answer", "[再][过|等]<delay:span>", DueTime)
rules.add(
    "answer", "[再](推迟|推后|延后|延迟|顺延|往后[推|挪|延|调]|后推|推|晚|迟)[个]<shift:lapse>", DueTime
)
rules.add("answer", "[再](提前|提早|往前[推|挪|提|调]|早)[个]<lapse>", lambda lapse: DueTime(shift=-lapse))
rules.add(
    "answer",
    f"{TO}<said>",
    lambda said: said if said.is_time and (said.repeats or not said.is_limited) else None,
)
rules.add("answer", f"{TO}<length>", lambda length: on_days(shifted(length, 1)))
