"""Both rates of grounding: right plans that pass, and wrong ones that do.

It reads test/data/grounding, and any *.jsonl of labelled rows in FOLDER.
"""

import argparse
import asyncio
import random
from collections import Counter
from pathlib import Path

from test.conversation.adversaries import SETS, is_offered, load, measure
from test.llm.llama_server import LlamaServer
from voice_intent.conversation.grounding import Grounds
from voice_intent.llm.cleaning import extract_json
from voice_intent.llm.service import LlmError
from voice_intent.plan.comparison import same_actions
from voice_intent.plan.schema import PlanV1
from voice_intent.plan.validation import PlanError, parse_plan

KINDS = {
    'right, unread': 'right plans, for words that the grammar cannot read',
    'right, read': 'right plans, for other words',
    'fixed': 'five fixed plans, whatever was said',
    'tempting': 'any plan at all, where the right one is none or was refused',
    'mutated': 'right plans with one change',
}


def score_set(path):
    tried, offered, misses, leaks = measure(load(path))
    print(f'\n{path.name}: offered of tried')
    for kind, meaning in KINDS.items():
        print(f'{offered[kind]:6} of {tried[kind]:<6} {meaning}')
    for text in misses:
        print(f'  right plan refused: {text}')
    for text in leaks:
        print(f'  WRONG PLAN OFFERED: {text}')


async def score_real_model(service, rows):
    """Force the small model to answer every row with a plan of one action."""
    schema = PlanV1.model_json_schema()
    schema['properties']['actions']['maxItems'] = 1
    schema['properties']['summary'] = {'const': '-'}
    del schema['properties']['trace_id']
    counts = Counter()
    for row in rows:
        asked = [{'role': 'user', 'content': f'Give the drone flight plan, in JSON: {row.text}'}]
        try:
            reply, _ = await service.chat_json(asked, 'bench', '', schema)
            actions = parse_plan(extract_json(reply)).actions
        except (LlmError, PlanError):
            counts['invalid or cut off'] += 1
            continue
        verdict = 'right' if same_actions(actions, row.actions or ()) else 'wrong'
        offered = is_offered(Grounds(row.text, row.situation), actions)
        counts[f'{verdict}, {"offered" if offered else "refused"}'] += 1
    await service.shutdown()
    print(f'\nSmolLM2-135M on {len(rows)} rows of fresh.jsonl: {dict(counts)}')


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument('folders', nargs='*', type=Path, metavar='FOLDER')
    parser.add_argument(
        '--real-model', type=int, default=0, metavar='ROWS', help='needs script/setup-llm'
    )
    args = parser.parse_args()
    for folder in (SETS, *args.folders):
        for path in sorted(folder.glob('*.jsonl')):
            score_set(path)
    if args.real_model:
        rows = random.Random(0).sample(load(SETS / 'fresh.jsonl'), args.real_model)
        with LlamaServer() as server:
            asyncio.run(score_real_model(server.service(MODEL_MAX_TOKENS='160'), rows))


if __name__ == '__main__':
    main()
