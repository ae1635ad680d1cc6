#pragma once

#include "core/formats/Rules.h"

#include <optional>

namespace trainscope {

/// The rules that the user has taught, and their file. A file that cannot be read is never written over.
class RuleBook
{
public:
    explicit RuleBook(QString path);

    const QList<Rule> &taught() const { return m_taught; }
    /// With the built-in ones.
    const RuleSet &compiled() const { return m_compiled; }
    const std::optional<Error> &problem() const { return m_problem; }

    /// Nothing changes unless they could be saved.
    Result<> replace(const QList<Rule> &rules);

private:
    QString m_path;
    QList<Rule> m_taught;
    RuleSet m_compiled;
    std::optional<Error> m_problem;
};

} // namespace trainscope
