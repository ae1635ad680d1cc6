#include "tests/support/KubeServer.h"

#include "tests/support/SpdyExec.h"

#include <QDateTime>
#include <QDir>
#include <QFile>
#include <QHostAddress>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTcpSocket>

namespace trainscope::test {

namespace {

constexpr qint64 Billion = 1'000'000'000;

QByteArray chunk(const QByteArray &bytes)
{
    return QByteArray::number(bytes.size(), 16) + "\r\n" + bytes + "\r\n";
}

/// In the node's own time zone, as older kubelets write it.
QByteArray stamped(const QList<KubeServer::Line> &lines, qint64 since = 0)
{
    QByteArray text;
    for (const KubeServer::Line &line : lines) {
        if (line.nanoseconds / Billion >= since)
            text += QDateTime::fromSecsSinceEpoch(line.nanoseconds / Billion + 8 * 3600)
                        .toUTC()
                        .toString(Qt::ISODate)
                        .toLatin1()
                        .chopped(1)
                    + '.' + QByteArray::number(line.nanoseconds % Billion).rightJustified(9, '0') + "+08:00 "
                    + line.text + '\n';
    }
    return text;
}

void send(QTcpSocket &socket, const QJsonObject &body, int status = 200)
{
    const QByteArray json = QJsonDocument(body).toJson();
    socket.write("HTTP/1.1 " + QByteArray::number(status)
                 + " Status\r\nContent-Type: application/json\r\nConnection: close\r\nContent-Length: "
                 + QByteArray::number(json.size()) + "\r\n\r\n" + json);
    socket.disconnectFromHost();
}

void sendFailure(QTcpSocket &socket, int status, const QString &message)
{
    const QMap<int, QString> reasons = {
        {400, "BadRequest"}, {401, "Unauthorized"}, {403, "Forbidden"}, {404, "NotFound"}};
    send(socket,
         {{"kind", "Status"},
          {"apiVersion", "v1"},
          {"status", "Failure"},
          {"code", status},
          {"reason", reasons[status]},
          {"message", message}},
         status);
}

} // namespace

KubeServer::KubeServer()
    : m_path("PATH", path("bin") + u':' + qEnvironmentVariable("PATH"))
    , m_config("KUBECONFIG", path("config"))
    , m_start((QDateTime::currentSecsSinceEpoch() - 200) * Billion)
{
    m_server.listen(QHostAddress::LocalHost);
    QDir().mkpath(path("bin"));
    QDir().mkpath(path("workdir"));
    QFile::link(unpackedPath("usr/bin/kubectl"), path("bin/kubectl"));
    writeFile(path("config"), "{apiVersion: v1, kind: Config, current-context: lab, users: [{name: me, user: {}}],\n "
                              "clusters: [{name: c, cluster: {server: 'http://127.0.0.1:"
                                  + QByteArray::number(m_server.serverPort())
                                  + "'}}],\n contexts: [{name: lab, context: {cluster: c, user: me}}, {name: other, "
                                    "context: {cluster: c, user: me, namespace: vcjob}}]}\n");

    connect(&m_server, &QTcpServer::newConnection, this, [this] {
        QTcpSocket *socket = m_server.nextPendingConnection();
        connect(socket, &QTcpSocket::disconnected, socket, &QObject::deleteLater);
        connect(socket, &QTcpSocket::readyRead, this, [this, socket] {
            const qsizetype end = socket->peek(1 << 16).indexOf("\r\n\r\n");
            if (end >= 0) {
                socket->disconnect(this);
                const QByteArrayList words = socket->read(end + 4).split(' ');
                answer(*socket, words.front(), QUrl::fromEncoded(words.value(1)));
            }
        });
    });
}

void KubeServer::answer(QTcpSocket &socket, const QByteArray &method, const QUrl &url)
{
    for (const auto &[part, status] : m_refusals.asKeyValueRange()) {
        if (url.path().contains(part))
            return sendFailure(socket, status,
                               status == 403 ? "pods is forbidden: User \"me\" cannot do that"
                                             : QStringLiteral("Unauthorized"));
    }
    if (url.path() == "/api")
        return send(socket, {{"kind", "APIVersions"}, {"versions", QJsonArray{"v1"}}});
    if (url.path() == "/apis")
        return send(socket, {{"kind", "APIGroupList"}, {"apiVersion", "v1"}, {"groups", QJsonArray()}});
    if (url.path() == "/api/v1")
        return send(socket, {{"kind", "APIResourceList"},
                             {"groupVersion", "v1"},
                             {"resources", QJsonArray{QJsonObject{{"name", "pods"},
                                                                  {"singularName", "pod"},
                                                                  {"namespaced", true},
                                                                  {"kind", "Pod"},
                                                                  {"verbs", QJsonArray{"get", "list"}}}}}});

    const QStringList parts = url.path().split(u'/'); // /api/v1/namespaces/NAMESPACE/pods/NAME/WHAT
    const QString name = parts.value(6);
    const QUrlQuery query(url);
    if (parts.size() == 6) {
        const QStringList label = query.queryItemValue("labelSelector", QUrl::FullyDecoded).split(u'=');
        QJsonArray items;
        for (const QString &each : parts[4] == QLatin1StringView(Namespace) ? m_pods.keys() : QStringList()) {
            if (label.size() < 2 || m_pods[each].labels.value(label[0]) == label[1])
                items += describe(each);
        }
        return send(socket, {{"kind", "PodList"}, {"apiVersion", "v1"}, {"items", items}});
    }
    if (method == "DELETE" && m_pods.remove(name) > 0)
        return send(socket, {{"kind", "Status"}, {"apiVersion", "v1"}, {"status", "Success"}});
    if (!m_pods.contains(name))
        return sendFailure(socket, 404, "pods \"" + name + "\" not found");
    if (parts.value(7) == "log")
        serveLog(socket, name, query);
    else if (parts.value(7) == "exec")
        serveExec(socket, query.allQueryItemValues("command", QUrl::FullyDecoded), path("workdir"));
    else
        send(socket, describe(name));
}

QJsonObject KubeServer::describe(const QString &name) const
{
    const Pod &pod = *m_pods.constFind(name);
    const QJsonObject killed = {{"terminated", QJsonObject{{"exitCode", 137}, {"reason", "OOMKilled"}}}};
    const QJsonObject container = {{"name", "trainer"},
                                   {"state", pod.state},
                                   {"restartCount", pod.restarts},
                                   {"lastState", pod.restarts > 0 ? killed : QJsonObject()}};
    QJsonObject status = {
        {"phase", "Running"},
        {"containerStatuses", QJsonArray{container, QJsonObject{{"name", "monitor"}, {"state", Pod().state}}}}};
    for (const QString &key : pod.status.keys())
        status[key] = pod.status[key];
    const QJsonArray containers = {
        QJsonObject{{"name", "monitor"}},
        QJsonObject{{"name", "trainer"},
                    {"command", QJsonArray{"python", "train.py", "--lr", "0.5"}},
                    {"resources", QJsonObject{{"limits", QJsonObject{{"huawei.com/Ascend910", "8"}}}}}}};
    return {{"kind", "Pod"},
            {"apiVersion", "v1"},
            {"metadata", QJsonObject{{"name", name},
                                     {"namespace", Namespace},
                                     {"labels", pod.labels},
                                     {"ownerReferences", pod.owner.isEmpty() ? QJsonArray() : QJsonArray{pod.owner}}}},
            {"spec", QJsonObject{{"containers", containers}}},
            {"status", status}};
}

void KubeServer::serveLog(QTcpSocket &socket, const QString &name, const QUrlQuery &query)
{
    const Pod &pod = m_pods[name];
    const bool previous = query.queryItemValue("previous") == "true";
    if (previous && pod.restarts == 0)
        return sendFailure(socket, 400, "previous terminated container \"trainer\" not found");
    const QDateTime since = QDateTime::fromString(query.queryItemValue("sinceTime", QUrl::FullyDecoded), Qt::ISODate);
    const bool isTrainer = query.queryItemValue("container") == "trainer";
    const QByteArray text = stamped(!isTrainer ? QList<Line>{{m_start, "step 1 loss 77"}}
                                    : previous ? pod.previousLog
                                               : pod.log,
                                    since.isValid() ? since.toSecsSinceEpoch() : 0);
    socket.write(
        "HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n\r\n"
        + (text.isEmpty() ? text : chunk(text)));
    if (query.queryItemValue("follow") == "true" && pod.state.contains("running") && isTrainer) {
        socket.setObjectName(name);
    } else {
        socket.write(chunk({}));
        socket.disconnectFromHost();
    }
}

QList<QTcpSocket *> KubeServer::streamsOf(const QString &name) const
{
    QList<QTcpSocket *> streams = m_server.findChildren<QTcpSocket *>(name);
    streams.removeIf([](const QTcpSocket *socket) { return socket->state() != QTcpSocket::ConnectedState; });
    return streams;
}

int KubeServer::streamCount(const QString &name) const
{
    return int(streamsOf(name).size());
}

void KubeServer::addVolcanoJob(const QString &name, int pods)
{
    for (int i = 0; i < pods; ++i)
        m_pods[name + "-worker-" + QString::number(i)].labels = {{"volcano.sh/job-name", name},
                                                                 {"volcano.sh/task-spec", "worker"}};
}

void KubeServer::print(const QString &name, const QByteArray &lines, int seconds)
{
    QList<Line> fresh;
    m_clocks[name] += seconds * Billion;
    for (const QByteArray &line : lines.chopped(1).split('\n'))
        fresh += Line{m_start + m_clocks[name] + m_printed[name]++ / 3 * Billion / 100, line};
    m_pods[name].log += fresh;
    for (QTcpSocket *socket : streamsOf(name)) {
        socket->write(chunk(stamped(fresh)));
        socket->flush();
    }
}

void KubeServer::end(const QString &name, int exitCode, const QString &reason)
{
    m_pods[name].state = {{"terminated", QJsonObject{{"exitCode", exitCode}, {"reason", reason}}}};
    for (QTcpSocket *socket : streamsOf(name)) {
        socket->write(chunk({}));
        socket->disconnectFromHost();
    }
}

void KubeServer::restart(const QString &name)
{
    end(name, 137);
    Pod &pod = m_pods[name];
    pod.previousLog = std::exchange(pod.log, {});
    pod.state = Pod().state;
    ++pod.restarts;
    m_clocks[name] += Billion;
}

void KubeServer::dropStreams(const QString &name)
{
    for (QTcpSocket *socket : streamsOf(name)) {
        socket->write(chunk(stamped({{m_pods[name].log.back().nanoseconds + 1, "step 999999 loss 12"}}).chopped(1)));
        socket->disconnectFromHost();
    }
}

} // namespace trainscope::test
