# The values of MODEL_PROVIDER. See docs/llm.md.
#
#   bases        the first is the default; MODEL_API_BASE set to any of them selects the preset too
#   model        the default MODEL_NAME; with none, the server's first model is used
#   structured   the kind of response_format that the provider takes
#   extra        sent with every request, to turn thinking off
version: 1
presets:
  dashscope:
    aliases: [qwen, aliyun, bailian]
    bases:
      - https://dashscope.aliyuncs.com/compatible-mode/v1
      - https://dashscope-intl.aliyuncs.com/compatible-mode/v1
    model: qwen-plus
    structured: json_object
    extra: {enable_thinking: false}
    key_hint: >-
      DashScope keys work in one region only: for a Singapore key, use the base
      https://dashscope-intl.aliyuncs.com/compatible-mode/v1
  moonshot:
    aliases: [kimi]
    bases: [https://api.moonshot.cn/v1, https://api.moonshot.ai/v1]
    model: kimi-k2.6
    structured: json_object
    # Kimi refuses any temperature but its own.
    takes_temperature: false
    extra: {thinking: {type: disabled}}
    key_hint: api.moonshot.cn and api.moonshot.ai do not share keys, so use the base that issued it
  deepseek:
    bases: [https://api.deepseek.com]
    model: deepseek-flash
    structured: json_object
    extra: {thinking: {type: disabled}}
  openai:
    bases: [https://api.openai.com/v1]
    model: gpt-5.4-mini
    max_tokens_field: max_completion_tokens
    extra: {reasoning_effort: none}
  ollama:
    bases: [http://localhost:11434/v1]
    extra: {reasoning_effort: none}
  llama.cpp:
    bases: [http://localhost:8080/v1, http://localhost:9931/v1]
    extra: {chat_template_kwargs: {enable_thinking: false}}
  vllm:
    bases: [http://localhost:8000/v1]
    extra: {chat_template_kwargs: {enable_thinking: false}}
  # Any other server with OpenAI's chat completions.
  custom:
    aliases: [openai-compatible, generic]
