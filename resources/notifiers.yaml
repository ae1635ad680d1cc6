# The chat services. docs/away.md describes the fields. The first whose `known_by` matches an address is its service.
version: 1
services:
  - id: feishu
    name: Feishu 飞书 / Lark
    example: https://open.feishu.cn/open-apis/bot/v2/hook/TOKEN
    known_by: /open-apis/bot/v2/hook/
    body: '{"msg_type": "text", "content": {"text": $text}}'
    signature: {key: "$seconds\n$secret", message: '', fields: {timestamp: $seconds, sign: $signature}}
    success: {code: '0'}
    reason: msg
    too_fast: ['11232']

  - id: dingtalk
    name: DingTalk 钉钉
    example: https://oapi.dingtalk.com/robot/send?access_token=TOKEN
    known_by: /robot/send\?
    body: '{"msgtype": "text", "text": {"content": $text}}'
    signature: {key: $secret, message: "$milliseconds\n$secret", query: {timestamp: $milliseconds, sign: $signature}}
    success: {errcode: '0'}
    reason: errmsg
    too_fast: ['130101', '410100']
    block_seconds: 600

  - id: wecom
    name: WeCom 企业微信
    example: https://qyapi.weixin.qq.com/cgi-bin/webhook/send?key=KEY
    known_by: /cgi-bin/webhook/send\?
    body: '{"msgtype": "text", "text": {"content": $text}}'
    success: {errcode: '0'}
    reason: errmsg
    too_fast: ['45009', '-1']
    block_seconds: 60

  - id: slack
    name: Slack
    example: https://hooks.slack.com/services/T000/B000/TOKEN
    known_by: //hooks\.slack(-gov)?\.com/|/services/T\w*/B\w*/
    body: '{"text": $text, "mrkdwn": false, "unfurl_links": false, "unfurl_media": false}'
    escape: {pattern: '&', with: '&amp;'}

  - id: discord
    name: Discord
    example: https://discord.com/api/webhooks/ID/TOKEN
    known_by: /api/(v\d+/)?webhooks/\d+/
    query: {wait: 'true'}
    headers: {User-Agent: 'DiscordBot (trainscope, 1)'}
    body: '{"content": $text, "allowed_mentions": {"parse": []}, "flags": 4}'
    escape: {pattern: '([\\*_~`|\[]|(?m)^[#-])', with: '\\1'}
    reason: message

  - id: telegram
    name: Telegram
    example: https://api.telegram.org/botTOKEN/sendMessage?chat_id=CHAT
    known_by: /bot\d+(:|%3A)
    needs: '[?&]chat_id=[^&]'
    post_to: $origin/$first/sendMessage
    body: '{"chat_id": $chat_id, "text": $text, "disable_web_page_preview": true}'
    success: {ok: 'true'}
    reason: description

  - id: ntfy
    name: ntfy
    example: https://ntfy.sh/TOPIC
    known_by: //ntfy\.
    needs: //[^/]+/[-\w]{1,64}/?$
    post_to: $origin/
    headers: {Authorization: Bearer $secret}
    body: '{"topic": $first, "title": $title, "message": $details, "priority": 4}'
    reason: error
    final: ['42908']

  - id: bark
    name: Bark
    example: https://api.day.app/KEY
    known_by: //(api\.day\.app/|bark\.)
    needs: //[^/]+/\w+
    post_to: $origin/push
    body: '{"device_key": $first, "title": $title, "body": $details, "group": "Trainscope", "level": "timeSensitive"}'
    success: {code: '200'}
    reason: message

  - id: webhook
    name: Webhook (JSON)
    example: https://example.org/hook
    known_by: ''
    headers: {Authorization: Bearer $secret}
