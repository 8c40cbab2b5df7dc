from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import clusterlib as cl
from clusterlib.generators.playground import Draw
from clusterlib.study.lessons import lesson_files, read_lesson
from clusterlib.study.links import Link, parsed
from clusterlib.study.settings import VIEWS, Settings

KARATE = cl.load("karate")
gammas = st.floats(0.01, 50)
values = st.one_of(
    st.tuples(
        st.just("hmll"),
        st.fixed_dictionaries(
            {},
            optional={
                "gamma": gammas,
                "beta": st.dictionaries(st.integers(2, 9), gammas, min_size=1),
            },
        ),
    ),
    st.tuples(st.just("dcsbm"), st.fixed_dictionaries({}, optional={"gamma": gammas})),
    st.tuples(st.just("dcsbm"), st.fixed_dictionaries({"degree_correction": st.booleans()})),
    st.tuples(
        st.just("pics"), st.fixed_dictionaries({"columns": st.sampled_from([(), ("club",)])})
    ),
)


@given(values, st.integers(0, 2**40), st.sampled_from(list(VIEWS)), st.sampled_from(["club", None]))
def test_a_link_gives_back_the_fit_and_the_view(chosen, seed, view, known):
    method, parameters = chosen
    made = Settings(method, seed=seed, view=view, known_groups=known, focus=(3,))
    made = replace(made, layout={"gravity": 0.1}, colour_by="club").giving(parameters)
    link = Link.read(parsed(Link.of("sample:karate", made, KARATE).address))
    opened, _ = link.arranged(KARATE)
    assert link.data == "sample:karate"
    assert opened.chosen.parameters(**opened.given) == made.chosen.parameters(**parameters)
    assert replace(opened, parameters={}) == replace(made, parameters={})


@given(st.lists(st.text(min_size=1), min_size=1, max_size=3))
def test_any_text_survives_a_link(texts):
    made = Settings(filters={"attribute": texts[0], "values": tuple(texts)})
    assert Link.read(parsed(Link(None, made).address)).settings == made


def test_a_typed_link():
    link = Link.read(parsed("?generator=ring&generator.cliques=12&method=DCSBM&gamma=2.5&node=7"))
    assert link.settings.draw == Draw("ring", {"cliques": 12})
    settings, network = link.arranged(link.settings.draw.network())
    assert (network.n_nodes, settings.given) == (60, {"gamma": 2.5})
    assert network.nodes.index[settings.focus[0]] == "7"


@pytest.mark.parametrize(
    ("address", "cause"),
    [
        ("method=louvain", "no method 'louvain'"),
        ("gamma=much", "gamma must be a number"),
        ("gamma=nan", "gamma must be a number"),
        ("method=pics&gamma=1", "no key 'gamma'"),
        ("method=dcsbm&gamma=1&groups=3", "has no groups"),
        ("generator=torus", "no generator 'torus'"),
        ("generator=ring&generator.cliques=1e9", "cliques must be a whole number"),
        ("sample=karate&generator=ring", "only one of"),
        ("view=globe", "view must be one of"),
        ("seed=-1", "seed must be"),
        ("pulls_together=maybe", "on or off"),
        ("node=99", "no node '99'"),
        ("colour_by=age", "no column 'age'"),
        ("x" * 9000, "at most"),
    ],
)
def test_a_faulty_link_names_its_fault(address, cause):
    with pytest.raises(cl.InputError, match=cause):
        Link.read(parsed(address)).arranged(KARATE)


SCENE = '[[scene]]\ntitle = "One"\ntext = "Look."\nlink = "sample=karate"\n'


def test_a_lecturers_lesson_joins_ours(tmp_path):
    (tmp_path / "01-mine.toml").write_text(f'title = "Mine"\n{SCENE}', "utf-8-sig", newline="\r\n")
    files = lesson_files(tmp_path)
    assert list(files) == [*lesson_files(), "mine"]
    assert read_lesson(files["mine"]).scenes[0].link == "sample=karate"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SCENE, "At title: Field required"),
        (f'title = "Mine"\n{SCENE}{SCENE}tyr = "Drag."', "At scene 2 tyr"),
        ("title = Mine", "line 1"),
    ],
)
def test_a_faulty_lesson_says_where(tmp_path, text, cause):
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(cl.InputError, match=cause):
        read_lesson(path)
