import re
from pathlib import Path

import pytest

from daystone.engines.models import catalogue as catalogue_module
from daystone.engines.models.catalogue import ROLES, SET_NAMES, load_catalogue
from daystone.engines.models.own import LAYOUTS

REPOSITORY = Path(__file__).parents[3]
CATALOGUE = load_catalogue()


def test_the_package_holds_the_repositorys_catalogue():
    packaged = Path(catalogue_module.__file__).with_suffix(".toml")
    assert packaged.read_bytes() == (REPOSITORY / "models/catalogue.toml").read_bytes()


def test_the_sets_use_every_model_and_no_other():
    assert tuple(CATALOGUE.sets) == SET_NAMES
    used = {name for roles in CATALOGUE.sets.values() for name in roles.values()}
    assert sorted(used) == sorted(model.name for model in CATALOGUE.models)


@pytest.mark.parametrize("set_name", ["pi", "nas"])
def test_the_full_sets_fill_every_role(set_name):
    assert tuple(CATALOGUE.models_of(set_name)) == ROLES


@pytest.mark.parametrize("set_name", SET_NAMES)
def test_each_model_has_the_layout_that_its_role_loads(set_name):
    for role, model in CATALOGUE.models_of(set_name).items():
        assert model.layout == LAYOUTS[role]


@pytest.mark.parametrize("model", CATALOGUE.models, ids=lambda model: model.name)
def test_each_model_is_pinned_licensed_and_documented(model):
    assert re.fullmatch(r"[0-9a-f]{40}|v\d+\.\d+\.\d+", model.revision)
    assert len({file.name for file in model.files}) == len(model.files) > 0
    assert model.licence
    assert model.notice or model.licence != "Unknown"
    assert model.name in (REPOSITORY / "docs/reference/models.md").read_text()
