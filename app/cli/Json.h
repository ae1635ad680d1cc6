#pragma once

#include <QJsonValue>

#include <optional>

namespace trainscope::cli {

/// What is unknown is null, never zero or empty.
template<typename Number>
QJsonValue json(const std::optional<Number> &number)
{
    return number ? QJsonValue(*number) : QJsonValue();
}

inline QJsonValue json(const QString &text)
{
    return text.isEmpty() ? QJsonValue() : QJsonValue(text);
}

} // namespace trainscope::cli
