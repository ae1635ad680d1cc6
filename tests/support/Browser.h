#pragma once

#include <QJsonObject>
#include <QNetworkAccessManager>
#include <QProcess>
#include <QTemporaryDir>

namespace trainscope::test {

/// Debian's Chromium, without a display, driven through chromedriver on a loopback port. It can reach no network.
class Browser
{
public:
    Browser();
    ~Browser();
    Q_DISABLE_COPY_MOVE(Browser)

    void open(const QString &file);
    /// The value of a JavaScript expression.
    QJsonValue evaluate(const QString &expression);
    /// Moves the real pointer to a place in an element, given as shares of its width and height.
    void pointAt(const QString &selector, double x, double y);
    /// What the console has said since the last call: script errors, and loads that were refused or failed.
    QStringList complaints();

private:
    QJsonValue call(const QByteArray &verb, const QString &path, const QJsonObject &body = {});

    QTemporaryDir m_profile;
    QProcess m_driver;
    QNetworkAccessManager m_network;
    QString m_address;
};

} // namespace trainscope::test
