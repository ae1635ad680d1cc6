#pragma once

#include "core/base/Http.h"
#include "core/notify/ChatService.h"
#include "core/notify/Event.h"

namespace trainscope {

/// Where messages go. Its address is a secret, so no error or label quotes it.
struct Webhook
{
    /// It fits the limit of every service.
    static constexpr qsizetype MaxMessageBytes = 1800;

    struct Verdict
    {
        enum class Kind {
            Delivered,
            Later,   ///< Another try may work.
            Refused, ///< It would refuse this message again.
            Gone,    ///< It would refuse any, and may punish further tries.
        };

        Kind kind = Kind::Delivered;
        Error error;
        std::chrono::milliseconds wait{0}; ///< At least, as the service asks.
    };

    const ChatService *service = nullptr;
    QUrl url;
    QString secret; ///< To sign with, or a token.

    /// Reads "ADDRESS", or "ADDRESS#service=ID&secret=SECRET" with either part.
    static Result<Webhook> parse(const QString &text);
    /// The same from its parts. Without a service, the address tells it.
    static Result<Webhook> of(const QString &address, const ChatService *service, const QString &secret);
    /// What parse() takes back.
    QString text() const;
    /// The service and its host.
    QString label() const;

    /// `now` is in Unix milliseconds.
    HttpCall requestFor(const Message &message, qint64 now) const;
    Verdict judge(const HttpAnswer &answer) const;
};

} // namespace trainscope
