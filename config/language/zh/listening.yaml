# See en/listening.yaml. 无人机 is no wake word, because onlookers say it all the time.
wake_words: [小飞]
greetings: [你好, 嘿, 喂]
continuations: [然后, 接着, 之后, 再, 并且, 同时, 但是, 如果, 除非, 直到]
digits: [零, 一, 二, 三, 四, 五, 六, 七, 八, 九]
stop_prompt: 起飞，悬停，降落。停！停止！
