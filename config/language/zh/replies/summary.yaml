# A plan's summary is always Chinese, so no other language has this file.
sentence: '{text}。'
separator: ；
needs_offboard: 移动依赖 Offboard 模式
needs_home: 返航依赖有效的 Home 点
needs_return: 返航依赖飞控的 RTL 功能
assumes_multicopter: 机型未知，假设为多旋翼
cannot_hover: 固定翼不能悬停，只能盘旋
cannot_fly: 该动作依赖飞行能力，当前机型不具备
needs_mission: 该动作依赖飞控的任务功能
needs_vtol: 转换依赖垂直起降机型
