# Verbs and directions. docs/commands.md describes the format.
classes:
  craft: 无人机 | 飞机 | 飞行器 | 机子 | 空拍机 | 机器
  base: 起飞点 | 起点 | 出发点 | 原点 | 返航点 | 基地 | home点 | 起降点 | 起飞(的|)(位置|地方|地点) | 出发的(位置|地方)
  soil: 地面 | 地上 | 地面上
  side: '[正]'
  way: 方 | 面 | 边 | 侧 | 方向 | 头 | 边儿

words:
  takeoff: |
    起飞 | 升空 | 起个飞 | 起一下飞 | 离地起飞 | 起飞离地 | 腾空 | 解锁[并|后|然后]起飞 | 一键起飞 | 放飞
    (飞|升)(上天|到空中|到天上) | 上天 | 离开地面 | 垂直起飞 | 自动起飞
  land: |
    降落 | 着陆 | 落地 | 着地 | 降个落 | 落个地 | 着个陆 | 迫降 | 自动降落 | 一键降落 | 紧急降落
    [下](降|落|降落|放|下|停)(到|在|回|回到|至)<soil>[来|去] | 回[到]<soil>[来] | (往|向)下降落
    (降落|落地)下(来|去)
  return_home: |
    返航 | 回航 | 回家 | 返个航 | 一键返航 | 自动返航 | 打道回府 | 返程 | 归航 | 回巢 | 飞回家 | 返回家
    (回|回到|返回|返回到|飞回|飞回到|返航到|返航回|返航至|回去)<base>[来|去] | 飞回(来|去)<base>
  return_home?: (回|飞回)[到]我(这|这里|这儿|这边|身边)[来] | 往回飞
  hover: |
    悬停 | 悬浮 | 悬空 | 悬(着|住) | 悬在(空中|那|那儿|那里|这|这儿|这里|半空) | (保持|维持|定点)悬停[状态] | 悬停住
    悬停状态 | 悬个停 | 停悬 | 滞空 | (停|飘|浮|停留)在(空中|半空|半空中) | 空中停(住|着|留) | 飘着 | 悬停着
  hover?: 停留
  hold: |
    定点 | 定住 | 稳住 | 定点(保持|模式) | 保持定点 | 原地(保持|待命) | 位置(保持|锁定)[住] | 位置给我(保持|稳|定)住
    (保持|维持|锁定|守住|稳住|定住|固定)[住|在|好](当前|现在|目前|这个|现有|原|)[的]位置 | 保持[在]原(地|位)
    (待|呆|留|定)在(原地|那|那儿|那里|这|这儿|这里|原位) | 原地(待|呆)着 | 保持(住|不动|静止) | 待命
    (保持|维持)(当前|现在)[的](位置和高度|高度和位置)
  wait: 等待 | 等候 | 等上 | 延时 | 延迟 | 静候
  move: |
    飞 | 飞行 | 移动 | 移 | 走 | 挪 | 挪动 | 平移 | 去 | 开 | 跑 | 靠 | 拉 | 推 | 冲 | 横移 | 侧移 | 行进 | 运动
    飘 | 偏 | 偏移 | 蹭 | 窜 | 滑 | 平飞 | 动 | 位移 | 挪一挪 | 飞一下 | 调 | 调整 | 前往 | 带 | 闪 | 让一让
  motion=forward: 前行 | 直行 | 直飞 | 直走 | 进
  motion=back: 后退 | 退 | 退后 | 倒退 | 倒 | 后撤 | 撤 | 倒飞 | 倒车 | 退回[来|去]
  motion=up: |
    上升 | 升 | 升高 | 爬升 | 爬高 | 爬 | 拉高 | 拉升 | 抬高 | 抬升 | 抬 | 提升 | 提高 | 飞高 | 上去 | 上来 | 升上去
    拔高 | 调高 | 攀升 | 提 | (提升|提高|升高|增加|拉高|抬高|爬升)高度 | 高度(增加|加) | 加高 | 上浮
  motion=down: |
    下降 | 降低 | 下去 | 压低 | 飞低 | 下沉 | 沉 | 压 | 放低 | 调低 | 拉低 | 下落 | 下压 | 降下去 | 掉
    (降低|下降|减少|压低|降)高度 | 高度(减少|减)
  direction=forward: <side>前<way> | 正前
  direction=back: <side>后<way> | 正后
  direction=left: <side>左[<way>|手边]
  direction=right: <side>右[<way>|手边]
  direction=up: <side>上[<way>]
  direction=down: <side>下[<way>]
  direction=north: <side>北[<way>]
  direction=south: <side>南[<way>]
  direction=east: <side>东[<way>]
  direction=west: <side>西[<way>]
  direction=+x?: x(轴|方向|轴方向|轴正方向|正方向|轴正向)
  direction=+y?: y(轴|方向|轴方向|轴正方向|正方向|轴正向)
  direction=+z?: z(轴|方向|轴方向|轴正方向|正方向|轴正向)
  direction=-x?: x[轴]负[方]向
  direction=-y?: y[轴]负[方]向
  direction=-z?: z[轴]负[方]向
  frame=body_ned: '[在|按|以]机体(系|坐标|坐标系)[下]'
  frame=local_ned: '[在|按|以](本地|世界|局部|ned)坐标[系][下]'
  diagonal: 斜 | 斜着 | 斜向
  toward: 向 | 往 | 朝 | 朝着 | 向着 | 沿 | 沿着 | 冲着 | 望 | 奔
  to: 到 | 至 | 到达 | 达到
  by: 为 | 设为 | 设置为 | 设成 | 定在 | 定为
  by=extent: 持续 | 时长 | 时间
  slowly: 慢慢[地|的] | 缓慢[地|的] | 缓缓[地] | 慢(点|点儿|一点|一点儿|些)
  turn: '[向|往|朝](左|右)(转|拐)[弯] | 掉头 | 调头 | 转向 | 转身 | [顺时针|逆时针]旋转 | (顺|逆)时针转 | 度'
  vehicle: 它 | [这架|这台|我的|咱的]<craft> | 咱 | 咱们 | 我们
  vehicle=object: (把|将|让|叫|控制)(它|[这架|这台|我的|咱的]<craft>)

senses:
  前: |
    before_last / ACTION _ (first|toward|motion|pause|hover|hold|wait|direction)
    before_last / AMOUNT _ pause? first
    direction=forward
  后: |
    direction=back / toward _
    after_last / ACTION _
    after_last / (time|motion|move) _
    unknown / (length|number) _ (length|number)
    after_last / (AMOUNT|topic) _
    after_last / direction _ (ACTION|then|pause|toward)
    direction=back
  前进: |
    move? / toward (direction=left|direction=right) _
    move / toward direction direction? _
    motion=forward
  高: |
    motion=up / (^|LINK|move|correct) _ AMOUNT
    topic=height / (length|number) _
    quality
  低: |
    motion=down / (^|LINK|move|correct) _ AMOUNT
    quality
  飞起来 | 升起来 | 起来 | 拉起来 | 飞起 | 升起 | 飞上去 | 抬起来: |
    takeoff / _ @ground
    motion=up
  离地: |
    topic=above_ground / (to|at|takeoff|takeoff pause) _ length
    takeoff / _ @ground
    topic=above_ground
  降: |
    land? / ^ (vehicle|remark|pause)* _ done
    motion=down
  落 | 落下[来|去] | 降下[来] | 放下来: |
    motion=down / _ pause? (AMOUNT|to)
    motion=down / (AMOUNT|direction) _
    land?
  下来: |
    filler / (land|stop|hover) _
    motion=down
  下来吧: |
    motion=down / (AMOUNT|direction|motion) _
    motion=down / _ pause? AMOUNT
    land?
  回来 | 飞回来 | 返回 | 飞回去 | 回去 | 收回来 | 召回 | 叫回来 | 开回来: |
    unknown / _ (AMOUNT|to|unknown)
    unknown / (direction|motion) AMOUNT? _
    return_home?
  保持 | 维持: |
    filler / _ topic=height (length|number)
    hold
  待 | 呆: |
    hover? / _ time
    unknown
  在: |
    filler / _ ... before_last
    at / _ (length|topic)
    then? / AMOUNT pause? _ (toward|motion|ACTION|direction)
    report
  (切换|切|转|换|改)(到|成|为|至) | 进入 | 切: |
    correct / (AMOUNT|direction|correct|retract) pause? _
    filler / _ ACTION
    correct
  模式: |
    filler / ACTION _ (LINK|$)
    topic=mode
  的: |
    filler / direction _ length
    filler / (length|time|topic=height) _ (topic|by)
    unknown
  距离: |
    filler / (direction|move|length) pause? _ (AMOUNT|LINK|$)
    topic=distance
