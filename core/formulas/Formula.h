#pragma once

#include "core/base/Result.h"

#include <QStringList>

#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace mu {
class Parser;
}

namespace trainscope {

/// Arithmetic over named values, such as "val_loss - loss". muparser does the arithmetic. This class finds the names,
/// which may hold slashes, spaces and any script. One thread uses it at a time.
class Formula
{
public:
    static constexpr qsizetype MaxLength = 1000;

    /// `isName` tells "val/loss" from a division. A name in double quotes is never cut.
    static Result<Formula> parse(const QString &text, const std::function<bool(const QString &)> &isName);

    Formula(Formula &&other) noexcept;
    Formula &operator=(Formula &&other) noexcept;
    ~Formula();

    /// Each once, in the order of the text.
    const QStringList &names() const { return m_names; }
    /// It is one name and nothing else.
    bool isPlain() const { return m_isPlain; }
    /// With a value for each of names().
    double evaluate(std::span<const double> values);

private:
    Formula();

    QStringList m_names;
    bool m_isPlain = false;
    std::vector<double> m_values; ///< The parser holds their addresses.
    std::unique_ptr<mu::Parser> m_parser;
};

} // namespace trainscope
