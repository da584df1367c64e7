"""The words that are no name, and the names that are also everyday words."""

import re

from mom_core._study.search import UNSPACED, folded


def _word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


GENERIC_WORDS = _word_set("""
    speaker spk unknown unidentified guest host user person participant interviewee interviewer
    respondent moderator facilitator researcher observer notetaker customer client prospect
    candidate subject member team staff me you them she her he him his they we the and of with for
    from at to in on mr mrs ms miss mx dr prof professor sir jr sr phd
    manager owner founder cofounder co ceo cto cfo coo vp director head lead chief officer
    president partner assistant agent admin administrator coordinator supervisor analyst engineer
    developer designer consultant accountant receptionist nurse doctor dentist vet teacher tutor
    lecturer student parent patient driver chef buyer seller vendor supplier operator worker
    employee expert specialist executive senior junior practice product project sales marketing
    office operations ops finance support business general account shop store room
    male female man woman iphone ipad android phone laptop inc ltd llc
    interview interviews call calls meeting session conversation chat transcript transcription
    recording audio video captions notes note draft final copy new old raw clean edited export
    summary guide script questions answer question response feedback research discovery study
    survey demo test sample example untitled part round day week follow followup up intro first
    second third zoom teams meet otter gmt cc en int mod am pm
    monday tuesday wednesday thursday friday saturday sunday
""")
MONTHS = _word_set("""
    january february march april may june july august september october november december
    jan feb mar apr jun jul aug sep sept oct nov dec
""")
EVERYDAY_NAMES = MONTHS | _word_set("""
    will mark pat bill bob sue rob ray dawn grace hope faith joy rose lily daisy ivy holly iris
    amber ruby pearl crystal summer autumn winter sky rain river brook art frank grant chase drew
    jack max miles nick rich sandy penny carol cliff dean don earl gene guy hunter wade chuck buck
    skip chip page reed robin sunny hazel heather olive sage violet victor lance norm rod matt tab
    brown white black green gray grey young long short little small strong good best wise swift
    sharp king knight bishop cook baker porter walker
    farmer barber butler potter hill wood woods stone field fields park parks hall house
    lane street bridge wells banks bank price cash bell ball bird fox wolf lamb fish rice bush
    frost snow west north south east love law case key ward cross read power powers burns
    marsh lake church booth post bond story weeks early rush son sun song tan ten mine non
    hang chin pan ping dang ever win way hi low min
""")
STARTS_AN_OBJECT = _word_set("""
    i you he she it we they me him her us them the a an this that these those my your his our their
    there not be do so of up down everything anything anyone people each every all
""")
LETTERS = re.compile(rf"[{UNSPACED}]|(?:[^\W\d_{UNSPACED}][\u0300-\u036f]*+)++")
_ORDINARY_ENDING = re.compile(r"\w{4,}(?:ing|tions?|ments?|ness|ity|ery|ices|ships?)")


def is_ordinary(word: str) -> bool:
    """Whether a word of a file's name is plainly no person's."""
    key = folded(word)
    return key in GENERIC_WORDS or bool(_ORDINARY_ENDING.fullmatch(key))
