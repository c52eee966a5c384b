"""What a voice may only begin: a clean-up, sharing, and guest mode all need the passphrase."""

from daystone.base.errors import BadInputError
from daystone.conversation.dialogue import Reply, Request
from daystone.conversation.skill import Kind, Skill


def preview(request: Request) -> Reply:
    request.diary.insight.reader.hurry()
    try:
        sweep = request.diary.resurfacing.clean_up.plan(
            request.written("what", to_end=True), request.language, request.today, request.scope
        )
    except BadInputError:
        return request.acknowledge("clean-up-unclear")
    going, spared = (request.amount(len(seqs), "entry") for seqs in (sweep.going, sweep.spared))
    name = "clean-up-nothing" if not sweep.going else "clean-up-sparing" if sweep.spared else "clean-up-all"
    lines = [request.line(name, going=going, spared=spared)]
    if sweep.going:
        lines.append(request.line("clean-up-how"))
    return request.respond(lines)


def refuse(request: Request) -> Reply:
    return request.acknowledge(f"{request.skill.name}-needs-passphrase")


SKILLS = {
    Skill("clean-up", Kind.COMMAND): preview,
    Skill("guest-mode", Kind.COMMAND): refuse,
    Skill("share", Kind.COMMAND): refuse,
}
