#pragma once

#include "tests/support/Testing.h"

#include <QHash>
#include <QJsonObject>
#include <QObject>
#include <QTcpServer>
#include <QUrl>
#include <QUrlQuery>

class QTcpSocket;

namespace trainscope::test {

/// Stands in for a Kubernetes API server, on loopback, for the real kubectl. It lists pods, serves their logs as a
/// kubelet does, and runs what is executed in them on this machine. While it lives, kubectl is on the PATH and set up
/// for it.
class KubeServer : public QObject
{
public:
    static constexpr auto Namespace = "vcjob";

    struct Line
    {
        qint64 nanoseconds = 0;
        QByteArray text;
    };

    struct Pod
    {
        QJsonObject labels;
        QJsonObject owner;
        QJsonObject state = {{"running", QJsonObject()}};
        QJsonObject status; ///< Merged into the pod's.
        int restarts = 0;
        QList<Line> log;
        QList<Line> previousLog;
    };

    KubeServer();

    QString path(const QString &name) const { return m_folder.filePath(name); }
    Pod &pod(const QString &name) { return m_pods[name]; }
    /// Its pods are "NAME-worker-N".
    void addVolcanoJob(const QString &name, int pods);
    /// Each three lines share a stamp, which moves on by `seconds` first.
    void print(const QString &name, const QByteArray &lines, int seconds = 0);
    void end(const QString &name, int exitCode, const QString &reason = "Error");
    void restart(const QString &name);
    /// Cuts the pod's streams in the middle of a line.
    void dropStreams(const QString &name);
    bool has(const QString &name) const { return m_pods.contains(name); }
    int streamCount(const QString &name) const;

    /// Requests whose path holds `part` fail with that HTTP status.
    void refuse(const QString &part, int status) { m_refusals[part] = status; }

private:
    void answer(QTcpSocket &socket, const QByteArray &method, const QUrl &url);
    QJsonObject describe(const QString &name) const;
    void serveLog(QTcpSocket &socket, const QString &name, const QUrlQuery &query);
    QList<QTcpSocket *> streamsOf(const QString &name) const;

    QTemporaryDir m_folder;
    ScopedVariable m_path;
    ScopedVariable m_config;
    QTcpServer m_server;
    QMap<QString, Pod> m_pods;
    QMap<QString, int> m_refusals;
    QHash<QString, qint64> m_printed;
    QHash<QString, qint64> m_clocks;
    qint64 m_start;
};

} // namespace trainscope::test
