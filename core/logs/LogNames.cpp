#include "core/logs/LogNames.h"

#include "core/base/Files.h"
#include "core/base/Text.h"
#include "core/base/Unpacker.h"
#include "core/logs/TrackerNames.h"

#include <QRegularExpression>

namespace trainscope {

bool looksLikeEventFile(const QString &name)
{
    static const QRegularExpression mindSpore(R"(\.summary\.\d{9,}[^/]*(?<!_lineage|_explain)\z)");
    return (name.contains("tfevents") && !name.endsWith(".profile-empty"))
           || (name.contains(".summary.") && name.contains(mindSpore));
}

bool looksLikeRecords(const QString &name)
{
    return looksLikeEventFile(name) || trackers::isRecordFile(name) || trackers::isMlflowRunFile(name)
           || trackers::DatabaseAddress::parse(name);
}

bool looksLikeLog(const QString &name)
{
    static const QRegularExpression log(
        R"((\.(log|out|jsonl|log\.json)|\A(log|stdout|workerlog\.\d+|trainer_state\.json|(metrics|scalars|losses|(\w+_)?history)\.json)|(log|out|result|metric|history|progress|loss|rank|record)[^.]*\.(txt|csv|tsv)|\A(training|stats|scores|curves?|summary|(train|training|val|eval)_(stats|scores|curves?|summary))\.[ct]sv)\z)",
        QRegularExpression::CaseInsensitiveOption);
    return !name.startsWith(u'.')
           && (looksLikeEventFile(name) || withoutPackedEnding(name).contains(log) || trackers::isRecordFile(name)
               || trackers::isMlflowDatabase(name));
}

bool hasHeaderLine(const QString &name)
{
    return name.endsWith(".csv", Qt::CaseInsensitive) || name.endsWith(".tsv", Qt::CaseInsensitive);
}

bool looksLikeTable(const QString &name)
{
    static const QRegularExpression table(R"(\.([ct]sv|jsonl?)\z)", QRegularExpression::CaseInsensitiveOption);
    return withoutPackedEnding(name).contains(table);
}

/// Hydra's own file, and what a checkpoint or a data set brings along, say nothing of the run.
bool looksLikeConfig(const QString &name)
{
    static const QRegularExpression config(
        R"(\A(?!(hydra|overrides|multirun|environment|conda|data(set)?|meta|(generation|tokenizer|preprocessor)_config)\.))"
        R"(([^.].*\.ya?ml|(args|opts?|cmd|command(_?line)?)\.txt|)"
        R"((.*[_-])?(config(uration)?|cfg|args|arguments|opts?|options|h?params|hyperparameters|settings|flags)\.json)\z)",
        QRegularExpression::CaseInsensitiveOption);
    return name.contains(config);
}

bool isCheckpointHistory(const QString &path)
{
    return historyNameOf(path) != path;
}

QString historyNameOf(const QString &path)
{
    static const QRegularExpression number(R"((?<=\Acheckpoint-|/checkpoint-)\d+(?=/trainer_state\.json\z))");
    return QString(path).replace(number, "*");
}

EventWriter eventWriterOf(const QString &path)
{
    // PyTorch and TensorFlow 2 end the name with the PID and a count. tensorboardX ends it with the host.
    static const QRegularExpression writer(R"(tfevents\.\d+\.([^/]+?)\.(\d{1,7})\.\d+(\.v2)?\z)");
    static const QRegularExpression address(R"(\A\d+\.\d+\z)");
    const QRegularExpressionMatch match = writer.match(path);
    return match.captured(1).contains(address) ? EventWriter()
                                               : EventWriter{match.captured(1), match.captured(2).toLongLong()};
}

int rankInName(const QString &name)
{
    static const QRegularExpression rank(
        R"((?:(?<!lora|lora_|lora-)rank|workerlog|worker(?=[._-]\d+\.log\z))[._-]?(\d{1,4})(?!\d))",
        QRegularExpression::CaseInsensitiveOption);
    // A whole path runs through folders above the run's own.
    static const QRegularExpression ownEnd(R"((/(rank|worker)[._-]?\d+)?/[^/]*\z)");
    const QRegularExpressionMatch match = rank.match(isAbsolutePath(name) ? ownEnd.match(name).captured() : name);
    return match.hasMatch() ? match.captured(1).toInt() : -1;
}

QString withoutPackedEnding(const QString &name)
{
    static const QRegularExpression ending(QStringLiteral(R"(\.(%1)\z)").arg(Unpacker::Endings),
                                           QRegularExpression::CaseInsensitiveOption);
    return QString(name).remove(ending);
}

QString withoutLogEnding(const QString &name)
{
    static const QRegularExpression ending(R"((\.(log|txt|out|csv|jsonl?))+\z)",
                                           QRegularExpression::CaseInsensitiveOption);
    return withoutPackedEnding(name).remove(ending);
}

bool isGenericLogName(const QString &name)
{
    static const QRegularExpression generic(
        R"(\A(train(ing|er)?|logs?|train(ing|er)?[_-](log|state)|logging|nohup|out(put)?|stdout|results|metrics|events\..*|.*\.events\.summary\..*|.*\.(wandb|swanlab)|meta\.yaml|.*_rank_\d+|[.~]*)\z)",
        QRegularExpression::CaseInsensitiveOption);
    return withoutLogEnding(name).contains(generic);
}

QString defaultRunName(const QString &path)
{
    const QStringList parts = path.split(u'/', Qt::SkipEmptyParts);
    for (qsizetype i = parts.size() - 1; i >= 0 && i >= parts.size() - 3; --i) {
        if (!isGenericLogName(parts[i]))
            return printable(withoutLogEnding(parts[i]));
    }
    return parts.isEmpty() ? path : parts.back();
}

} // namespace trainscope
