"""The same small life in each language."""

ENGLISH = [
    ("2025-04-02", "Lovely walk with Priya, I was so happy."),
    ("2025-04-20", "Argued with Tom about money again. I feel awful."),
    ("2025-12-31", "Gave the talk at the library and it went really well. I'm so proud."),
    ("2026-03-10", "Business trip to Leeds with Marcus. Exhausted and stressed."),
    ("2026-04-11", "Business trip to Berlin with Marcus. I was miserable."),
    ("2026-05-03", "Business trip to Lisbon with Priya. I loved it, so happy."),
    ("2026-05-20", "Baked bread with Mum and I was really happy."),
    ("2026-06-03", "Another business trip with Priya, I was delighted."),
    ("2026-09-01", "Mum rang. I learned that patience matters more than speed."),
    ("2026-10-04", "Took my mother to the coast. So happy."),
    ("2026-12-10", "Promised Dan I'd lend him the ladder."),
    ("2026-12-28", "Had coffee with Bunny."),
    ("2026-12-29", "She sent me a card."),
    ("2026-12-30", "Finished my first half marathon. So proud of myself!"),
]
MANDARIN = [
    ("2025-04-02", "和小楠散步，很开心。"),
    ("2025-04-20", "又跟老王吵架了，心里很难受。"),
    ("2025-12-31", "今天的演讲很顺利，大家都鼓掌了，我很自豪。"),
    ("2026-03-10", "和张总去上海出差，累死了，压力好大。"),
    ("2026-04-11", "跟张总出差，烦死了。"),
    ("2026-05-03", "和小楠去成都出差，特别开心。"),
    ("2026-05-20", "和妈妈一起包饺子，很开心。"),
    ("2026-06-03", "又和小楠出差，我很高兴。"),
    ("2026-09-01", "老妈打电话来。我明白了耐心比速度重要。"),
    ("2026-10-04", "带妈妈去海边，好开心。"),
    ("2026-12-10", "答应老李把梯子借给他。"),
    ("2026-12-28", "和阿敏喝咖啡。"),
    ("2026-12-29", "她给我寄了一张卡片。"),
    ("2026-12-30", "第一次跑完半程马拉松，太自豪了！"),
]


class Life:
    """An owner with one of these diaries. Each method takes the words in English and then in Mandarin."""

    def __init__(self, owner, code):
        self.owner, self.diary, self._which = owner, owner.diary, ("en", "zh").index(code)
        self.entries = {day: owner.wrote(day, text) for day, text in self.pick(ENGLISH, MANDARIN)}
        while self.diary.insight.reader.read_some():
            pass

    def pick(self, *both):
        return both[self._which]

    def says(self, *both, **options):
        """Listened to until its end."""
        return self.owner.is_answered(self.pick(*both), **options)

    def wrote(self, time, *both, **details):
        return self.owner.wrote(time, self.pick(*both), **details)


def days_of(reply):
    return [str(entry.day) for entry in reply.sources]
