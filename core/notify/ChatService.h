#pragma once

#include <QMap>
#include <QRegularExpression>

#include <chrono>
#include <optional>

namespace trainscope {

/// One entry of resources/notifiers.yaml. Its texts are templates, in which "$name" stands for a value.
struct ChatService
{
    using Templates = QMap<QString, QString>;

    /// An HMAC-SHA256 in Base64, which is sent only where the user has given a secret.
    struct Signature
    {
        QString key;
        QString message;
        Templates fields;
        Templates query;
    };

    QString id;
    QString name;
    QString example;
    QRegularExpression knownBy;
    QRegularExpression needs;

    QString postTo; ///< Empty for the address itself.
    Templates query;
    Templates headers;
    QString body; ///< Empty for the events as they are.
    QRegularExpression escaped;
    QString escapedAs;
    std::optional<Signature> signature;

    QString codeField; ///< Of the answer. Empty where the HTTP status says all.
    QString successCode;
    QString reasonField;
    QStringList tooFastCodes;
    QStringList finalCodes; ///< Of answers that are not retried, whatever their status.
    std::chrono::seconds block{0};

    bool takesToken() const { return headers.contains("Authorization"); }

    static const QList<ChatService> &all();
    /// Null for an unknown id.
    static const ChatService *withId(const QString &id);
    static const ChatService &of(const QString &address);
};

} // namespace trainscope
