"""The dialog node's parameters."""

from pydantic import BaseModel, Field

from voice_intent.language.reading import Language


class DialogSettings(BaseModel):
    language: Language = Field(
        default='zh', description="The language of replies until the operator's words tell."
    )
    guides_dir: str = Field(
        default='', description='A folder of your own guides, beside the shipped ones.'
    )
    manuals_dir: str = Field(
        default='', description='A folder of Markdown, text and PDF manuals for triage to search.'
    )
    quiz_file: str = Field(default='', description='A question file in place of the shipped one.')
    quiz_length: int = Field(default=5, ge=1, description='How many questions one quiz asks.')
    sessions_file: str = Field(
        default='',
        description="The SQLite file of sessions. Empty: one for this node's namespace, in "
        '~/.local/state/voice_intent.',
    )
    http_port: int = Field(
        default=0, ge=0, le=65535, description='Serves the guide API on 127.0.0.1. 0: off.'
    )
