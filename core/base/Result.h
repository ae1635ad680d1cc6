#pragma once

#include <QString>

#include <tl/expected.hpp>

namespace trainscope {

/// Why something failed and what the user can do about it. Both texts are translated, plain and whole sentences.
struct Error
{
    enum class Kind {
        Failed,
        NotFound,
        Unreachable, ///< The link failed; trying again may help.
        Refused,     ///< The host allows no further session now.
        Cancelled,
        NeedsTerminal, ///< The host runs nothing without one.
    };

    QString cause;
    QString remedy;
    Kind kind = Kind::Failed;

    /// No space follows a Chinese full stop.
    QString text() const { return remedy.isEmpty() || cause.endsWith(u'。') ? cause + remedy : cause + u' ' + remedy; }
    bool operator==(const Error &) const = default;
};

template<typename T = void>
using Result = tl::expected<T, Error>;

inline tl::unexpected<Error> fail(Error error)
{
    return tl::unexpected(std::move(error));
}

inline tl::unexpected<Error> fail(QString cause, QString remedy, Error::Kind kind = Error::Kind::Failed)
{
    return fail(Error{std::move(cause), std::move(remedy), kind});
}

} // namespace trainscope

/// Returns the error of a failed Result from the calling function.
#define TRY(result)                                                                                                    \
    do {                                                                                                               \
        if (const auto &tried = (result); !tried)                                                                      \
            return ::trainscope::fail(tried.error());                                                                  \
    } while (false)
