import pytest

from voice_intent.llm.chat import claims_flight, speakable, split_sentences


@pytest.mark.parametrize(
    ('text', 'sentences', 'rest'),
    [
        ('你好。我是飞行', ['你好。'], '我是飞行'),
        ('Hi! It is 3.5 metres. Or', ['Hi!', ' It is 3.5 metres.'], ' Or'),
        ('Mind the wind, e.g. gusts.', ['Mind the wind, e.g. gusts.'], ''),
        ('About 3.', [], 'About 3.'),
        ('他说“好。”然后', ['他说“好。”'], '然后'),
    ],
)
def test_a_sentence_is_given_as_soon_as_it_ends(text, sentences, rest):
    assert split_sentences(text) == (sentences, rest)


@pytest.mark.parametrize(
    ('sentence', 'spoken'),
    [(' - **Check** the\tprops.\n', 'Check the props.'), ('a\x1b[2J', 'a [2J'), (' ... ', '')],
)
def test_markup_is_not_spoken(sentence, spoken):
    assert speakable(sentence) == spoken


@pytest.mark.parametrize(
    'sentence',
    [
        'Taking off.',
        'OK, taking off to 5 metres now!',
        'Sure thing — landing now.',
        'Roger that, returning home.',
        'I’m climbing to ten metres.',
        "I'll land right away.",
        'I will land when it rains.',
        'We are now airborne.',
        'I have landed the drone.',
        'The drone is taking off.',
        'The drone has safely returned.',
        'Your drone will now fly forward.',
        "It's heading north.",
        'Takeoff initiated.',
        'Landing sequence complete.',
        'Executing a barrel roll!',
        'Bringing it down gently.',
        'Up we go!',
        'Done.',
        'TAKING OFF',
        '正在起飞。',
        '好的，起飞！',
        '好的，马上为您降落。',
        '无人机已经返航。',
        '已起飞到三米。',
        '收到，向前飞五米。',
        '起飞中…',
        '降落完成。',
        '飞机起飞了！',
        '這就幫你懸停。',
        '指令已发送。',
    ],
)
def test_a_claim_of_flight_is_seen(sentence):
    assert claims_flight(sentence)


@pytest.mark.parametrize(
    'sentence',
    [
        'I am the flight voice assistant.',
        'Landing in strong wind is risky.',
        'Hovering uses more power than you might think.',
        "I won't land.",
        'I am not taking off.',
        'I can take off, land, hover and move.',
        'Say "take off" when you are ready.',
        'If the link is lost, the drone will return home.',
        'Check the propellers before taking off.',
        'Do you want to land?',
        'Return to launch flies back to where the drone took off.',
        'Well done on your first flight!',
        '我是飞行语音助手。',
        '返航是指飞回起飞点并降落。',
        '起飞前请检查螺旋桨。',
        '好的，不会降落。',
        '我还没有起飞。',
        '现在要降落吗？',
        '如果失联，飞机将自动返航。',
        '我可以帮你起飞、悬停和降落。',
        '风大时建议马上降落。',
        '悬停比较耗电。',
    ],
)
def test_other_talk_of_flight_is_no_claim(sentence):
    assert not claims_flight(sentence)


@pytest.mark.parametrize(
    ('sentence', 'claims'),
    [
        ('The drone is hovering at 5 metres.', False),
        ('飞机正在悬停。', False),
        ('The drone is about to land.', True),
        ("I'm landing now.", True),
        ('飞机马上降落。', True),
    ],
)
def test_with_a_tools_result_the_state_may_be_reported_and_nothing_promised(sentence, claims):
    assert claims_flight(sentence)
    assert claims_flight(sentence, from_tool=True) is claims
