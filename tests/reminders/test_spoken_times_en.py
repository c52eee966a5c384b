from datetime import date, datetime

import pytest

from daystone.reminders.read_back import describe, name_time
from daystone.reminders.spoken_times import days_ahead, new_time, requested_reminder
from daystone.text.language import languages
from daystone.when.future.schedule import Schedule
from tests.reminders.asking import NOW, ZONE, check, rings, rows

ENGLISH = languages()["en"]

ONCE = """
Remind me to ring the plumber tomorrow at 3. | ring the plumber | 10-16 15:00
remind me tomorrow to call Mum at seven thirty | call Mum | 10-16 07:30
Um, could you remind me at 3 p.m. on Friday to pay Dan, please? | pay Dan | 10-17 15:00
Tomorrow morning, remind me to put the bins out | put the bins out | 10-16 09:00
remind me at six | | 10-15 18:00
remind me at 2 to stretch | stretch | 10-16 02:00
remind me at 3.30 to leave | leave | 10-15 15:30
remind me at 1730 to leave | leave | 10-15 17:30
remind me at quarter to five to leave | leave | 10-15 16:45
remind me at ten to call Jo | call Jo | 10-15 22:00
remind me at half six tomorrow evening to cook | cook | 10-16 18:30
remind me at twenty past 8 in the morning to go | go | 10-16 08:20
remind me at noon to eat | eat | 10-16 12:00
remind me at midnight to bid | bid | 10-16 00:00
remind me tonight to lock up | lock up | 10-15 20:00
remind me tonight at 1 to look for meteors | look for meteors | 10-16 01:00
remind me this evening to cook | cook | 10-15 19:00
remind me in 20 minutes to check the oven | check the oven | 10-15 14:40
remind me to turn the oven on in an hour and a half | turn the oven on | 10-15 15:50
remind me in 2 hours and 15 minutes to go | go | 10-15 16:35
remind me to put the heating on tomorrow | put the heating on | 10-16 09:00
remind me in three days to chase it up | chase it up | 10-18 09:00
remind me in two weeks' time at 5 to pay | pay | 10-29 17:00
remind me on Wednesday to swim | swim | 10-22 09:00
remind me this Monday to swim | swim | 10-20 09:00
remind me next Friday afternoon to swim | swim | 10-24 15:00
remind me a week on Friday to swim | swim | 10-24 09:00
remind me next week on Tuesday at 11 to swim | swim | 10-21 11:00
remind me the day after tomorrow in the evening to swim | swim | 10-17 19:00
remind me at the weekend to mow | mow | 10-18 09:00
remind me on the 3rd to pay the rent | pay the rent | 11-03 09:00
remind me on March 3rd at 10am to renew | renew | 2026-03-03 10:00
remind me at the end of the month to invoice | invoice | 10-31 09:00
remind me on the last day of February to invoice | invoice | 2026-02-28 09:00
remind me on the first Monday of next month to invoice | invoice | 11-03 09:00
remind me in December to book | book | 12-01 09:00
remind me two days before Christmas to get the turkey | get the turkey | 12-23 09:00
remind me on Christmas Eve at 8pm to wrap presents | wrap presents | 12-24 20:00
remind me this time tomorrow to check | check | 10-16 14:20
remind me 10 minutes before my meeting at 4 | my meeting | 10-15 15:50
I have the dentist on Friday at 3, remind me an hour before | I have the dentist | 10-17 14:00
I need to call the bank, remind me tomorrow | call the bank | 10-16 09:00
Don't let me forget to feed the cat at 6 | feed the cat | 10-15 18:00
set a reminder for tomorrow at 8 to take my keys | take my keys | 10-16 08:00
set a reminder to call Jo for 5pm | call Jo | 10-15 17:00
wake me up at six | | 10-16 06:00
set an alarm for 6.15 tomorrow | | 10-16 06:15
set a timer for ten minutes for the pasta | the pasta | 10-15 14:30
Set a 5 minute timer | | 10-15 14:25
remind me tomorrow at seven about dinner with Sam | dinner with Sam | 10-16 19:00
remind me on Friday about what I promised Dan | what I promised Dan | 10-17 09:00
remind me tomorrow to book Friday's table | book Friday's table | 10-16 09:00
remind me at 5 to book a table for Saturday night | book a table for Saturday night | 10-15 17:00
remind me to buy 2 pints at 5 | buy 2 pints | 10-15 17:00
remind me to call May at 5 | call May | 10-15 17:00
remind me tomorrow that the party is at 8 | the party is at 8 | 10-16 09:00
remind me to cancel the Friday meeting tomorrow | cancel the Friday meeting | 10-16 09:00
remind me to buy a cake for Mum's birthday on 3 March | buy a cake for Mum's birthday | 2026-03-03 09:00
remind me at 5 to see İpek about the ﬁle | see İpek about the ﬁle | 10-15 17:00
remind me on Friday, sorry, Saturday at 10 to shop | shop | 10-18 10:00
remind me to call the vet at 4, no wait, make it 5 | call the vet | 10-15 17:00
remind me tomorrow after dinner to call | call | 10-16 19:00
remind me tomorrow at 10 to book dinner | book dinner | 10-16 10:00
remind me to move it to Monday, for tomorrow at 9:15 | move it to Monday | 10-16 09:15
remind me next Tuesday the 21st to call | call | 10-21 09:00
I have to be there by 8 tomorrow, remind me at 7 | be there by 8 tomorrow | 10-16 07:00
My flight's on Saturday at 6am, remind me the night before to pack | pack | 10-17 20:00
The train is at 6 remind me at 5 to leave | leave | 10-15 17:00
remind me tomorrow at, uh, three to ring Jo | ring Jo | 10-16 15:00
wake me in 20 | | 10-15 14:40
At five till five remind me to clock out | clock out | 10-15 16:55
remind me tomorrow at ten of five to go | go | 10-16 16:50
Would you mind reminding me at half past four to ice the cakes? | ice the cakes | 10-15 16:30
Remind me on Christmas Eve, December 24th, to wrap | wrap | 12-24 09:00
Don't let me forget to RSVP, remind me Tuesday at noon | RSVP | 10-21 12:00
remind me at six to check the bus time | check the bus time | 10-15 18:00
remind me at 3pm Eastern to call Joe | call Joe | ask
remind me at 9 am New York time to call Joe | call Joe | ask
remind me tomorrow at dawn to fish | fish | ask
remind me tomorrow late afternoon to call | call | ask
remind me tomorrow at three or four to call | call | ask
remind me tomorrow when I get home to call | call | ask
remind me every day at 8 except holidays to go | go | ask
remind me to buy milk | buy milk | ask
remind me to book a table for Friday | book a table for Friday | ask
remind me to return the book I borrowed yesterday | return the book I borrowed yesterday | ask
remind me today to buy milk | buy milk | ask
remind me on 31 February to pay | pay | ask
remind me on the 32nd at 3pm to pay | pay | ask
remind me tomorrow at 25:00 to pay | pay | ask
remind me today at 9 am to pay | pay | gone
remind me on 3 March 2020 to pay | pay | gone
"""
REPEATING = """
Remind me once a decade to renew my passport | renew my passport | ask
remind me every day at 8 to take my pills | take my pills | 10-16 08:00, 10-17 08:00
remind me to floss every night | floss | 10-15 20:00, 10-16 20:00
remind me every day at 8am and 8.30pm to dose | dose | 10-15 20:30, 10-16 08:00, 10-16 20:30
remind me every morning and evening to dose | dose | 10-15 19:00, 10-16 09:00
wake me at 6.30 on weekdays | | 10-16 06:30, 10-17 06:30, 10-20 06:30
remind me every Monday, Wednesday and Friday at 6 to run | run | 10-15 18:00, 10-17 18:00, 10-20 18:00
remind me on Tuesdays and Thursdays to run | run | 10-16 09:00, 10-21 09:00
remind me every other Tuesday evening about the bins | the bins | 10-21 19:00, 11-04 19:00
remind me every two weeks on Friday to pay | pay | 10-17 09:00, 10-31 09:00
remind me every day except Friday at 7pm to read | read | 10-15 19:00, 10-16 19:00, 10-18 19:00
remind me every Friday at midnight to bid | bid | 10-18 00:00, 10-25 00:00
remind me to dose at 8 every morning and 9 every night | dose | 10-15 21:00, 10-16 08:00
remind me every second Thursday to go | go | 10-16 09:00, 10-30 09:00
remind me tomorrow and Monday to go | go | 10-16 09:00, 10-20 09:00, end
remind me every 2 hours to drink | drink | 10-15 16:20, 10-15 18:20
remind me every 4 hours from 9 to 5 to drink | drink | 10-15 17:00, 10-16 09:00, 10-16 13:00
remind me every hour until 5pm to drink | drink | 10-15 15:20, 10-15 16:20, end
remind me every 3 days starting Monday to water | water | 10-20 09:00, 10-23 09:00
remind me on the 31st of every month to pay | pay | 10-31 09:00, 11-30 09:00, 12-31 09:00
remind me on the 1st and 15th of each month to pay | pay | 11-01 09:00, 11-15 09:00
remind me on the last day of every month to pay | pay | 10-31 09:00, 11-30 09:00
remind me on the second Tuesday of every month to go | go | 11-11 09:00, 12-09 09:00
remind me on the last working day of each month to pay | pay | 10-31 09:00, 11-28 09:00
remind me every year on 5 June to renew | renew | 2026-06-05 09:00, 2027-06-05 09:00
remind me every Easter to hide eggs | hide eggs | 2026-04-05 09:00, 2027-03-28 09:00
remind me every year on Mother's Day to call | call | 2026-05-10 09:00, 2027-05-09 09:00
remind me every day until Friday to practise | practise | 10-16 09:00, 10-17 09:00, end
remind me to dose every evening for two days | dose | 10-15 19:00, 10-16 19:00, end
Remember that Mum's birthday is on 3 March | Mum's birthday | 2026-03-03 09:00, 2027-03-03 09:00
remind me of Mum's birthday on 3 March | Mum's birthday | 2026-03-03 09:00, 2027-03-03 09:00
remember Jo's birthday is 29 February | Jo's birthday | 2026-02-28 09:00, 2027-02-28 09:00, 2028-02-29 09:00
remember that our anniversary is 5 June 1999 | our anniversary | 2026-06-05 09:00, 2027-06-05 09:00
remind me a week before Dad's birthday on 9 May | Dad's birthday | 2026-05-02 09:00, 2027-05-02 09:00
"""
NO_REQUESTS = """
Mum reminded me to call Gran
That song reminds me of Leeds
These hills always remind me of home
I asked Dan to remind me tomorrow at 3
She said, remind me to post it tomorrow
Remind me what I did on Friday
remind me where I put the key
remind me when I last saw Dan
remind me about the trip to Rome last May
remind me of the trip to Rome
Remind me, on Friday, what did I do?
Long day. Remind me never to go to Ikea on a Saturday.
I need a reminder sometimes that life is short
Alarm at 6, gym at 7, work by 9. Exhausted.
Put the alarm on and went to bed at ten
Today is Mum's birthday
I remember Mum's birthday on 3 March
Remember that I parked on level 3
I set an alarm for six and slept through it
Set an alarm for six but slept through it
The kids wake me up at six every day
What reminders do I have tomorrow?
Cancel the reminder for Friday
"""


@pytest.mark.parametrize(("text", "what", "expected"), rows(ONCE) + rows(REPEATING))
def test_a_request_is_read(text, what, expected):
    check(ENGLISH, text, what, expected)


@pytest.mark.parametrize("text", NO_REQUESTS.strip().splitlines())
def test_other_talk_of_reminding_is_no_request(text):
    assert requested_reminder(text, ENGLISH, NOW) is None


@pytest.mark.parametrize(
    ("time", "expected"),
    [("tomorrow at 9", "10-15 09:00"), ("tonight at 2", "10-15 02:00"), ("on Friday", "10-17 09:00")],
)
def test_the_small_hours_belong_to_the_evening_before(time, expected):
    check(ENGLISH, f"remind me {time}", "", expected, NOW.replace(hour=1))


@pytest.mark.parametrize(
    ("text", "alone", "moved"),
    rows("""
    Tomorrow at three, please. | 10-16 15:00 | 10-16 15:00
    in ten minutes | 10-15 14:30 | 10-15 14:30
    for ten minutes | 10-15 14:30 | 10-15 14:30
    to four | 10-15 16:00 | 10-20 16:00
    to 8 | 10-15 20:00 | 10-20 08:00
    Friday | 10-17 09:00 | 10-17 10:30
    until tomorrow | 10-16 09:00 | 10-16 10:30
    the evening | 10-15 19:00 | 10-20 19:00
    an hour later | 10-15 15:20 | 10-20 11:30
    half an hour earlier | ask | 10-20 10:00
    by two days | 10-17 14:20 | 10-22 10:30
    by a week | 10-22 14:20 | 10-27 10:30
    I went swimming at three | ask | ask
    """),
)
def test_a_time_alone_answers_or_moves(text, alone, moved):
    old = datetime(2025, 10, 20, 10, 30, tzinfo=ZONE)
    assert [rings(new_time(text, ENGLISH, NOW, at), 1) for at in (None, old)] == [alone, moved]


@pytest.mark.parametrize(
    ("phrase", "first", "last"), [("on friday", 17, 17), ("next week", 20, 26), ("this weekend", 18, 19)]
)
def test_days_are_found_looking_forward(phrase, first, last):
    text = f"what are my reminders {phrase}"
    days, (start, end) = days_ahead(text, ENGLISH, NOW.date())
    assert (days.first, days.last, text[start:end]) == (date(2025, 10, first), date(2025, 10, last), phrase)


@pytest.mark.parametrize(
    ("rule", "said"),
    rows("""
    FREQ=WEEKLY | every Monday at 9 am, starting on 20 October
    FREQ=DAILY;COUNT=5 | every day at 9 am, 5 times in all, starting on 20 October
    FREQ=DAILY;COUNT=2 | every day at 9 am, twice in all, starting on 20 October
    FREQ=HOURLY;BYDAY=MO | every hour on Monday; the next is on Monday 20 October at 9 am
    FREQ=DAILY;UNTIL=20251027T085959 | every day at 9 am until 26 October, starting on 20 October
    FREQ=MONTHLY;BYDAY=-1FR | every month on the last Friday at 9 am, starting on 31 October
    FREQ=YEARLY | every year on the 20th of October at 9 am, starting on 20 October
    FREQ=HOURLY;INTERVAL=2 | every 2 hours; the next is on Monday 20 October at 9 am
    FREQ=YEARLY;BYYEARDAY=300 | on a pattern of its own; the next is on Monday 27 October at 9 am
    """),
)
def test_a_repeat_is_said_back(rule, said):
    assert describe(Schedule(datetime(2025, 10, 20, 9), rule), ENGLISH, NOW) == said


def test_a_time_is_spoken_with_its_weekday_and_date():
    said = name_time(datetime(2025, 10, 16, 15, 5, tzinfo=ZONE), ENGLISH, NOW)
    assert ENGLISH.write_out(said) == "tomorrow, Thursday the sixteenth of October, at three oh five P-M"
