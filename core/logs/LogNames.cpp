#include "core/logs/LogNames.h"

#include <QRegularExpression>

namespace trainscope {

bool looksLikeEventFile(const QString &name)
{
    return name.contains("tfevents") && !name.endsWith(".profile-empty");
}

bool looksLikeLog(const QString &name)
{
    static const QRegularExpression log(
        R"((\.(log|out|jsonl|log\.json)|\A(log|stdout|workerlog\.\d+|trainer_state\.json|metrics\.json|scalars\.json)|(log|out|result|metric|history|progress|loss|rank|record)[^.]*\.(txt|csv|tsv))(\.gz)?\z)",
        QRegularExpression::CaseInsensitiveOption);
    return !name.startsWith(u'.') && (looksLikeEventFile(name) || name.contains(log));
}

int rankInName(const QString &name)
{
    static const QRegularExpression rank(R"((?:rank|workerlog|worker(?=[._-]\d+\.log\z))[._-]?(\d{1,4})(?!\d))",
                                         QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = rank.match(name);
    return match.hasMatch() ? match.captured(1).toInt() : -1;
}

QString withoutLogEnding(const QString &name)
{
    static const QRegularExpression ending(R"((\.(log|txt|out|csv|jsonl?|gz))+\z)",
                                           QRegularExpression::CaseInsensitiveOption);
    return QString(name).remove(ending);
}

bool isGenericLogName(const QString &name)
{
    static const QRegularExpression generic(
        R"(\A(train(ing|er)?|logs?|train(ing|er)?[_-](log|state)|logging|nohup|out(put)?|stdout|results|metrics|events\..*|.*_rank_\d+|[.~]*)\z)",
        QRegularExpression::CaseInsensitiveOption);
    return withoutLogEnding(name).contains(generic);
}

QString defaultRunName(const QString &path)
{
    const QStringList parts = path.split(u'/', Qt::SkipEmptyParts);
    for (qsizetype i = parts.size() - 1; i >= 0 && i >= parts.size() - 3; --i) {
        if (!isGenericLogName(parts[i]))
            return withoutLogEnding(parts[i]);
    }
    return parts.isEmpty() ? path : parts.back();
}

} // namespace trainscope
