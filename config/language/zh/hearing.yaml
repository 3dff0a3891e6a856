# What Whisper is told came just before the audio. It favours these words, and copies the style:
# Simplified characters, and ASCII commas, which cost it one token instead of three.
version: 1
prompt: 起飞到十米,向前飞两米,然后悬停五秒。往左移动四米,后退,上升,下降。向东南西北飞。别动,原地保持位置,定点。返航,着陆,降落。
# For an utterance of a word or two.
brief_prompt: 起飞。悬停。返航。降落。别动。是。不。确认。取消。停下!停止!停!
