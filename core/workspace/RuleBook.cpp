#include "core/workspace/RuleBook.h"

namespace trainscope {

RuleBook::RuleBook(QString path)
    : m_path(std::move(path))
{
    if (const Result<QList<Rule>> rules = loadRules(m_path))
        m_taught = *rules;
    else
        m_problem = rules.error();
    m_compiled = makeRuleSet(m_taught);
}

Result<> RuleBook::replace(const QList<Rule> &rules)
{
    if (m_problem)
        return fail(*m_problem);
    return saveRules(m_path, rules).map([&] {
        m_taught = rules;
        m_compiled = makeRuleSet(rules);
    });
}

} // namespace trainscope
