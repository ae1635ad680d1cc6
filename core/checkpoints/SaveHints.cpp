#include "core/checkpoints/SaveHints.h"

#include "core/checkpoints/Grouping.h"
#include "core/logs/LogFollower.h"
#include "core/logs/TerminalLine.h"

#include <QRegularExpression>

namespace trainscope {

namespace {

constexpr qsizetype BlocksAtEachEnd = 32;
constexpr qsizetype LongestLine = 4000;

/// What follows the verb, in a line that tells of saving a checkpoint.
QString savingIn(const QString &line)
{
    static const QRegularExpression statement(R"((?:\b(?:sav(?:e|ed|ing)|writing|wrote)\b|保存)(.*))",
                                              QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression subject(
        R"(checkpoint|ckpt|model|weight|snapshot|\.pth?\b|safetensors|best|results|模型|权重)",
        QRegularExpression::CaseInsensitiveOption);
    return line.contains(subject) ? statement.match(line).captured(1) : QString();
}

} // namespace

bool SaveHints::tellsOfSaving(const QString &line)
{
    static const QRegularExpression other(R"(\bsave\W{0,2}[=:]|error|fail|not |失败)",
                                          QRegularExpression::CaseInsensitiveOption);
    return !savingIn(line).isEmpty() && !line.contains(other);
}

bool SaveHints::isObjectStorage(const QString &path)
{
    static const QRegularExpression bucket(R"(\A(obs|s3a?|gs|oss|cos|bos|hdfs)://)");
    return path.contains(bucket);
}

Error SaveHints::explainObjectStorage(const QString &address)
{
    return {
        Tr::tr("%1 is a kind of storage that Trainscope cannot read.").arg(address),
        Tr::tr(
            "If it speaks the S3 protocol, write it with s3://, and give its endpoint. Or name a folder on the host.")};
}

bool SaveHints::takeAddress(const QString &path)
{
    if (objectStorage.isEmpty() && isObjectStorage(path))
        objectStorage = path;
    return path.contains("://");
}

void SaveHints::addLine(const QString &line)
{
    static const QRegularExpression path(
        R"re('([^']+)'|"([^"]+)"|((?:\w+://)?[^\s'"(),:：，=]*[/\\][^\s'"(),，]*)|\b(?:to|into|in|at):? +([^\s'"(),]+)\s*\z)re");

    const QString said = savingIn(line);
    for (const QRegularExpressionMatch &match : path.globalMatch(said)) {
        QString text = match.captured(match.lastCapturedIndex()).replace(u'\\', u'/');
        while (text.endsWith(u'.') || text.endsWith(u'。'))
            text.chop(1);
        if (takeAddress(text) || text.endsWith(".py"))
            continue;
        bool isFolder = false;
        while (grouping::isWeights(baseName(text)) || grouping::isNumberedFolder(baseName(text))
               || grouping::isNumberedFolder(baseName(parentPath(text)))) {
            text = parentPath(text);
            isFolder = true;
        }
        if (text.size() > 1 && !logged.contains(Path{text, isFolder}))
            logged += Path{text, isFolder};
        if (logged.size() > MaxPaths)
            logged.removeAt(MaxPaths / 2);
    }
}

void SaveHints::addLog(const LogText &text)
{
    static const QRegularExpression name(R"(- (mmengine) -|(Ultralytics)(?: YOLOv| \d)|(mindyolo)|(llamafactory))");
    static const QRegularExpression mindYoloLine(R"(Step \d+/\d+, imgsize \()"); // It seldom prints its name.
    const qsizetype count = text.blocks().size();
    const QString start = QString::fromUtf8(count > 0 ? text.readBlock(0).join('\n') : QByteArray());
    if (const QRegularExpressionMatch match = name.match(start); match.hasMatch())
        framework = match.captured(match.lastCapturedIndex()).toLower();
    else if (start.contains(mindYoloLine))
        framework = "mindyolo";
    for (qsizetype i = 0; i < count; i = i + 1 == BlocksAtEachEnd ? std::max(i + 1, count - BlocksAtEachEnd) : i + 1) {
        for (const QByteArray &line : text.readBlock(i)) {
            if (line.contains("av") || line.contains("AV") || line.contains("wr") || line.contains("Wr")
                || line.contains("保存"))
                addLine(renderTerminalLine(line.right(LongestLine)).text);
        }
    }
}

void SaveHints::addSettings(const Settings &settings)
{
    static const QRegularExpression name(
        R"((\A|\.)((out(put)?|work|model|train|exp|ckpt|checkpoints?|default_root|save(_model|_ckpt|_checkpoint)?|(ckpt|checkpoint|model)_save)_(dir|folder|url)|(output|save|save_checkpoint|save_ckpt)_path|save|output|dirpath|OUTPUT_DIR)\z)");
    static const QRegularExpression noPath(R"(\A(true|false|none|null|[\d./]*)\z)",
                                           QRegularExpression::CaseInsensitiveOption);
    configured.clear();
    for (auto setting = settings.cbegin(); setting != settings.cend() && configured.size() < MaxPaths; ++setting) {
        if (setting.key().contains(name) && !setting.key().endsWith("train_dir") && !setting->value.contains(noPath)
            && !takeAddress(setting->value))
            configured += setting->value;
    }
}

} // namespace trainscope
