import pytest

from daystone.locales.en.spoken import write_out


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Nothing to change.", "Nothing to change."),
        ("in 2025", "in twenty twenty-five"),
        ("In 2005 things changed", "In two thousand and five things changed"),
        ("1850 steps", "one thousand eight hundred and fifty steps"),
        ("the 1990s and the '80s", "the nineteen nineties and the eighties"),
        ("2025-03-05", "March fifth, twenty twenty-five"),
        ("2025-03-05T14:30", "March fifth, twenty twenty-five at fourteen thirty"),
        (
            "On Friday, 21 March 2025, you said:",
            "On Friday, the twenty-first of March, twenty twenty-five, you said:",
        ),
        ("the 3rd of May", "the third of May"),
        ("Dec. 31, 1999", "December thirty-first, nineteen ninety-nine"),
        ("March 2025", "March twenty twenty-five"),
        ("on 3 May.", "on the third of May."),
        ("3-5 May", "three to the fifth of May"),
        ("12/25/2024", "December twenty-fifth, twenty twenty-four"),
        ("25/12/2024", "December twenty-fifth, twenty twenty-four"),
        ("3/5/2024", "three five twenty twenty-four"),
        ("1st-3rd", "first to third"),
        ("her 42nd birthday", "her forty-second birthday"),
        ("at 9:05", "at nine oh five"),
        ("at 7:00.", "at seven o'clock."),
        ("at 18:00", "at eighteen hundred"),
        ("at 00:00", "at midnight"),
        ("at 3:30 pm", "at three thirty P-M"),
        ("at 7am", "at seven A-M"),
        ("at 7 a.m. today", "at seven A-M today"),
        ("at 7.45 p.m. Then bed", "at seven forty-five P-M. Then bed"),
        ("9:00-10:30", "nine o'clock to ten thirty"),
        ("3 amazing days", "three amazing days"),
        ("$1", "one dollar"),
        ("$12.50", "twelve dollars and fifty cents"),
        ("£0.99", "ninety-nine pence"),
        ("€1,200", "one thousand two hundred euros"),
        ("$2.5 million", "two point five million dollars"),
        ("$40k", "forty thousand dollars"),
        ("$5-10", "five to ten dollars"),
        ("-$5", "minus five dollars"),
        ("12.5%", "twelve point five percent"),
        ("3.14", "three point one four"),
        (".5", "zero point five"),
        ("-5°C", "minus five degrees Celsius"),
        ("1℃", "one degree Celsius"),
        ("ran 5km", "ran five kilometres"),
        ("3-5 days", "three to five days"),
        ("2019–2021", "twenty nineteen to twenty twenty-one"),
        ("COVID-19", "COVID-nineteen"),
        ("1 1/2 cups", "one and one half cups"),
        ("½ a cup", "one half a cup"),
        ("8/10", "eight out of ten"),
        ("555-0142", "five five five, zero one four two"),
        ("(415) 555-0142", "four one five, five five five, zero one four two"),
        ("+44 20 7946 0958", "plus four four, two zero, seven nine four six, zero nine five eight"),
        ("500-1000", "five hundred to one thousand"),
        ("the code is 1984", "the code is one nine eight four"),
        ("flight BA2490", "flight BA two four nine zero"),
        ("007", "zero zero seven"),
        ("2000000", "two million"),
        ("version 1.2.3", "version one point two point three"),
        ("#4 & ２", "number four and two"),
        ("Yes，really。", "Yes, really."),
    ],
)
def test_written_out(written, said):
    assert write_out(written) == said


@pytest.mark.parametrize("form", ["{}", "${}", "{}th", "{}%", "0.{}"])
def test_a_huge_number_is_read_digit_by_digit(form):
    assert write_out(form.format("7" * 5000)).count("seven") == 5000
