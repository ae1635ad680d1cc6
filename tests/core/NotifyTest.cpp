#include "core/away/Cost.h"
#include "core/notify/Outbox.h"
#include "tests/support/Receiver.h"
#include "tests/support/TestWindow.h"
#include "tests/support/Testing.h"

#include <QJsonDocument>

namespace trainscope::test {

using namespace std::chrono_literals;
using Kind = Webhook::Verdict::Kind;

class NotifyTest : public QObject
{
    Q_OBJECT

    static inline const QString Feishu = "https://feishu.invalid/open-apis/bot/v2/hook/t0ken-123";
    static inline const QString DingTalk = "https://ding.invalid/robot/send?access_token=t0ken-123";
    static inline const QString WeCom = "https://wecom.invalid/cgi-bin/webhook/send?key=t0ken-123";
    static inline const QString Slack = "https://slack.invalid/services/T1/B2/t0ken-123";
    static inline const QString Discord = "https://discord.invalid/api/webhooks/12/t0ken-123";
    static inline const QString Telegram = "https://tg.invalid/bot12:t0ken-123/sendMessage?chat_id=-100";
    static inline const QString Ntfy = "https://ntfy.invalid/t0ken-123";
    static inline const QString Bark = "https://bark.invalid/t0ken123/some text";

    static Webhook hook(const QString &text) { return Webhook::parse(text).value(); }
    static Event failure(const QString &text = "Why.") { return Event::now(Event::Kind::Failed, "a failed", text); }
    static HttpCall request(const QString &address, const QString &text = "Why.")
    {
        return hook(address).requestFor(Message({failure(text)}), 1'700'000'000'000);
    }

private slots:
    void eachServiceGetsItsForm_data()
    {
        QTest::addColumn<QString>("address");
        QTest::addColumn<QString>("url");
        QTest::addColumn<QByteArray>("body");
        const QByteArray text = R"({"msgtype":"text","text":{"content":"Trainscope: a failed\nWhy."}})";
        QTest::newRow("feishu")
            << Feishu + "#secret=SECtest" << Feishu
            << QByteArray(R"({"content":{"text":"Trainscope: a failed\nWhy."},"msg_type":"text",)"
                          R"("sign":"G7XpBpG8NgG02fJOAhX6FRAObIljmFoxVReo8I62pEk=","timestamp":"1700000000"})");
        QTest::newRow("dingtalk")
            << DingTalk + "#secret=SECtest"
            << DingTalk + "&sign=aZLLrriXgn05YbwaGR7knYsLeJADjr9NwLaNNKpxh4g%3D&timestamp=1700000000000" << text;
        QTest::newRow("wecom") << WeCom << WeCom << text;
        QTest::newRow("slack")
            << Slack << Slack
            << QByteArray(
                   R"({"mrkdwn":false,"text":"Trainscope: a failed\nWhy.","unfurl_links":false,"unfurl_media":false})");
        QTest::newRow("discord")
            << Discord << Discord + "?wait=true"
            << QByteArray(R"({"allowed_mentions":{"parse":[]},"content":"Trainscope: a failed\nWhy.","flags":4})");
        QTest::newRow("telegram")
            << Telegram << Telegram.section(u'?', 0, 0)
            << QByteArray(R"({"chat_id":"-100","disable_web_page_preview":true,"text":"Trainscope: a failed\nWhy."})");
        QTest::newRow("ntfy")
            << Ntfy << "https://ntfy.invalid/"
            << QByteArray(R"({"message":"Why.","priority":4,"title":"Trainscope: a failed","topic":"t0ken-123"})");
        QTest::newRow("bark")
            << Bark << "https://bark.invalid/push"
            << QByteArray(R"({"body":"Why.","device_key":"t0ken123","group":"Trainscope","level":"timeSensitive",)"
                          R"("title":"Trainscope: a failed"})");
    }

    void eachServiceGetsItsForm()
    {
        QFETCH(QString, address);
        QCOMPARE(hook(address).service->id, QString::fromUtf8(QTest::currentDataTag()));
        QCOMPARE(hook(hook(address).text()).text(), hook(address).text());
        QTEST(request(address).url.toString(QUrl::FullyEncoded), "url");
        QTEST(request(address).body, "body");
        QVERIFY(!hook(address).label().contains("t0ken"));

        const QString hostile =
            R"(<at user_id="all"></at> <!channel> @everyone [x](http://e.invalid) $secret ", "a": ")";
        const QByteArray body = request(address, hostile + QString(3000, u'训')).body;
        QVERIFY(!body.contains('<') && !body.contains('@') && !body.contains("](") && !body.contains("SECtest"));
        QVERIFY(body.contains("$secret") && !QJsonDocument::fromJson(body).object().contains("a"));
        QVERIFY(body.size() < 2048 && body.contains(QStringLiteral("训…").toUtf8()));
    }

    void aServicesOwnMarkupIsEscaped()
    {
        QCOMPARE(QJsonDocument::fromJson(request(Discord, "# **a** `b` __c__").body)["content"].toString(),
                 "Trainscope: a failed\n"
                 R"(\# \*\*a\*\* \`b\` \_\_c\_\_)");
        QVERIFY(request(Slack, "&lt;!here&gt;").body.contains("&amp;lt;"));
        QCOMPARE(request(Ntfy + "#secret=tk_1").headers.value("Authorization"), "Bearer tk_1");
        QVERIFY(!request(Ntfy).headers.contains("Authorization"));
    }

    void aDigestGivesEachReason()
    {
        Event second = Event::now(Event::Kind::Failed, "b has failed", "The disk is full.");
        second.line = "Line 7: OSError";
        const Message message({Event::now(Event::Kind::Quiet, "c has gone quiet", "For an hour."),
                               Event::now(Event::Kind::Failed, "a has failed", "No memory."), second});
        QCOMPARE(message.details, QStringLiteral("a has failed\nNo memory.\n\nb has failed · Line 7: OSError\n"
                                                 "c has gone quiet · For an hour."));
    }

    void answersAreJudgedByTheirBody_data()
    {
        QTest::addColumn<QString>("address");
        QTest::addColumn<int>("status");
        QTest::addColumn<Kind>("kind");
        QTest::addColumn<int>("seconds");
        QTest::newRow(R"({"code":0})") << Feishu << 200 << Kind::Delivered << 0;
        QTest::newRow(R"({"code":19021,"msg":"sign match fail"})") << Feishu << 200 << Kind::Refused << 0;
        QTest::newRow("<html>Log in to this network") << Feishu << 200 << Kind::Refused << 0;
        QTest::newRow(R"({"errcode":130101})") << DingTalk << 200 << Kind::Later << 600;
        QTest::newRow(R"({"errcode":93000,"errmsg":"bad key t0ken-123"})") << WeCom << 200 << Kind::Refused << 0;
        QTest::newRow("channel_is_archived") << Slack << 410 << Kind::Gone << 0;
        QTest::newRow(R"({"retry_after":2.0})") << Discord << 429 << Kind::Later << 2;
        QTest::newRow(R"({"ok":true})") << Telegram << 200 << Kind::Delivered << 0;
        QTest::newRow(R"({"ok":false,"parameters":{"retry_after":7}})") << Telegram << 429 << Kind::Later << 7;
        QTest::newRow(R"({"code":42908})") << Ntfy << 429 << Kind::Refused << 0;
        QTest::newRow(R"({"code":500})") << Bark << 500 << Kind::Later << 0;
        QTest::newRow("moved") << "https://a.invalid/" << 302 << Kind::Refused << 0;
    }

    void answersAreJudgedByTheirBody()
    {
        QFETCH(QString, address);
        QFETCH(int, status);
        const Webhook::Verdict verdict = hook(address).judge({status, QTest::currentDataTag()});
        QTEST(verdict.kind, "kind");
        QTEST(int(verdict.wait / 1s), "seconds");
        QVERIFY(!verdict.error.text().contains("t0ken"));
    }

    void aWrongAddressIsNotQuoted()
    {
        for (const QString &text :
             QStringList{"t0ken", "ftp://a.invalid/t0ken", Telegram.section(u'?', 0, 0), Ntfy + "#service=t0ken"}) {
            const QString error = errorText(Webhook::parse(text));
            QVERIFY2(!error.isEmpty() && !error.contains("t0ken"), qPrintable(text));
        }
    }

    void aMessageIsRetriedUntilItIsTaken()
    {
        Receiver receiver;
        receiver.nextAnswers = {{503}, {429, {}, "Retry-After: 1\r\n"}};
        MemoryStore secrets;
        Outbox outbox(secrets, {}, {100ms, 20ms});
        QVERIFY(await<void>([&](auto reply) { outbox.add(hook(receiver.address()), reply); }));
        QCOMPARE(secrets.secrets.size(), 1);
        outbox.post({Event::now(Event::Kind::Finished, "b finished")});
        outbox.post({failure()});
        EVENTUALLY(outbox.channels().front().failures == 2);
        VERIFY_HAS(outbox.channels().front().problem->cause, "HTTP 429");

        const QList<Channel> saved = outbox.channels();
        outbox.useOnly({});
        Outbox restarted(secrets, saved, {100ms, 20ms});
        EVENTUALLY(restarted.isEmpty());
        QVERIFY(QDateTime::currentMSecsSinceEpoch() >= saved.front().notBefore);
        QCOMPARE(receiver.taken(), QStringList{"failed +1"});
        QCOMPARE(receiver.posts.front().body["id"], receiver.posts.back().body["id"]);
        QVERIFY(!restarted.channels().front().problem);
    }

    void aWebhookThatIsGoneRestsUntilATestWorks()
    {
        Receiver receiver;
        receiver.nextAnswers = {{404}};
        MemoryStore secrets;
        Outbox outbox(secrets, {}, {0ms, 0ms});
        outbox.useOnly({hook(receiver.address())});
        outbox.post({failure()});
        EVENTUALLY(outbox.channels().front().isGone);
        outbox.post({failure()});
        QVERIFY(outbox.isEmpty());
        QVERIFY(await<void>([&](auto reply) { outbox.test(outbox.channels().front().id, reply); }));
        outbox.post({failure()});
        EVENTUALLY_EQUAL(receiver.taken(), QStringList({"test", "failed"}));
    }

    void pricesAreReadAsPeopleWriteThem_data()
    {
        QTest::addColumn<QString>("twoHours");
        QTest::newRow("2.5") << "5.00";
        QTest::newRow("$1.20/hr") << "$2.40";
        QTest::newRow("USD 0.5 per hour") << "USD 1.00";
        QTest::newRow("1,20 €") << QStringLiteral("2.40 €");
        QTest::newRow("￥２.１８/小时") << QStringLiteral("¥4.36");
        QTest::newRow("900元/时") << QStringLiteral("1,800.00 元");
        QTest::newRow("1,200") << "";
        QTest::newRow("3/day") << "";
        QTest::newRow("-1") << "";
    }

    void pricesAreReadAsPeopleWriteThem()
    {
        const std::optional<Price> price = Price::parse(QString::fromUtf8(QTest::currentDataTag()));
        QTEST(price ? price->of(2h) : QString(), "twoHours");
    }
};

TRAINSCOPE_TEST(NotifyTest)

} // namespace trainscope::test

#include "NotifyTest.moc"
