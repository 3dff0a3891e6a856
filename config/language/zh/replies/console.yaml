# What the buttons say to the intent node. The grammar must read each as its action.
say_stop: 停止
say_hold: 保持位置
say_land: 降落
say_return_home: 返航

not_paired: 此浏览器尚未配对。请打开控制台打印的地址，或扫描它的二维码。
other_language: EN
sound: 朗读回复
map: 俯视图
north: 北
hint: 按住蓝色按钮说话，或直接输入。试试“起飞到三米，再向前飞五米”。
type_here: 输入指令
send: 发送
photo: 附上照片
ask_of_photo: 就照片提问
photo_sending: 正在发送照片…
photo_refused: '照片被拒绝：{why}'
photo_not_sent: 照片未发出，可能超过了 20 MB。
theirs: '其他操作员：{text}'
took: 耗时 {time}

stop: 停止
hold: 保持
land: 降落
return_home: 返航
confirm: 确认
cancel: 取消
talk_idle: 按住说话
talk_opening: 请稍候…
talk_listening: 请讲
talk_recognising: 识别中…
listening_on: 正在监听“停”
listening_ask: 点此监听“停”
listening_off: 听不到“停”
stop_sending: 发送中…
stop_received: 已收到
stop_declined: 被拒绝，请用遥控器
stop_unanswered: 无应答，请用遥控器
stop_not_sent: 未发出，请用遥控器

height: 高度
from_home: 离起飞点
battery: 电量
mode: 模式
disarmed: 已上锁
armed: 已解锁
airborne: 在空中
unit_metres: 米
metres: '{figure} 米'
metres_left: 还剩 {figure} 米
seconds_left: 还剩 {figure} 秒
control_you: 由你指挥
control_another: 他人指挥中
control_pilot: 飞手控制中
control_failsafe: 失效保护
control_mission: 执行任务中

link_ok: 链路正常
link_connecting: 连接中
link_lost: 链路中断
link_no_bridge: 桥接无响应
link_no_autopilot: 飞控未连接
link_unheard: 载具收不到
link_full: 控制台已满
link_unpaired: 未配对
link_gone: 链路中断，请用遥控器。
cure_lost: “停止”无法送达载具，请用遥控器。正在重连…
cure_no_bridge: 桥接节点没有响应，“停止”无效，请用遥控器。
cure_no_autopilot: 桥接节点连不上 PX4，“停止”无效，请用遥控器。
cure_unheard: 载具收不到本机的心跳，“停止”可能无效，请用遥控器。
cure_full: 打开的页面太多，请关闭一个。
cure_unpaired: 请打开控制台打印的地址，或扫描它的二维码。

notice_not_sent: 没有连接，未发送。
notice_late: 这句话在路上耽搁太久，已丢弃，请再说一遍。
notice_too_fast: 太快了，请再说一遍。
notice_too_long: 这句话太长，请分开说。
notice_no_speech: 没有听到声音，说话时请按住按钮。
notice_not_recognised: 语音节点没有响应，请改用输入。
notice_no_microphone: 无法使用麦克风，请在浏览器设置中允许。
notice_no_intent: 意图节点未运行，只有“停止”可用。
notice_no_voice: 语音节点未运行，无法说话。请输入指令，例如“起飞到三米”。
notice_stop_sent: 已发出停止。
notice_may_sleep: 此浏览器可能会熄屏，导致链路中断。请关闭自动锁屏。
