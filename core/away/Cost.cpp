#include "core/away/Cost.h"

#include "core/base/Tr.h"
#include "core/runs/Run.h"
#include "core/runs/RunStatus.h"

#include <QRegularExpression>

namespace trainscope {

namespace {

/// A smaller time counts from a run's own start, and is no date.
constexpr double EarliestDate = 1e9;

std::optional<qint64> startOf(const Run &run)
{
    const double firstRecord = run.metrics().startTime();
    const std::optional<qint64> launch = run.source().startedAt();
    // A resumed run began before its last process did.
    if (firstRecord > EarliestDate && (!launch || run.metrics().attempts().size() > 1))
        return qint64(firstRecord);
    return launch;
}

} // namespace

std::optional<Price> Price::parse(const QString &text)
{
    static const QRegularExpression form(
        QStringLiteral(R"(\A([\p{L}\p{Sc}]{0,4} ?) *(\d{1,9}|\d{0,9}\.\d{1,6}|\d{1,9},\d{1,2}|0,\d{3,6}) *)")
            + QStringLiteral(R"(([\p{L}\p{Sc}]{0,4}?) *(?:(?:/|per|an|每) *(?:h|hr|hour|小?时))?\z)"),
        QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = form.match(text.normalized(QString::NormalizationForm_KC).trimmed());
    const Price price{match.captured(2).replace(u',', u'.').toDouble(), match.captured(1), match.captured(3)};
    return price.amount > 0 ? std::optional(price) : std::nullopt;
}

QString Price::of(std::chrono::seconds time) const
{
    const QString number = QLocale(QLocale::English).toString(amount * double(time.count()) / 3600, 'f', 2);
    return QString(before + number + u' ' + after).trimmed();
}

QString describeCost(const Run &run, const QString &price, qint64 now)
{
    using State = RunStatus::State;
    const std::optional<Price> hourly = Price::parse(price);
    const std::optional<qint64> start = hourly ? startOf(run) : std::nullopt;
    if (!start)
        return {};

    const RunStatus status = RunStatus::of(run, now);
    const bool goesOn =
        status.state == State::Running || status.state == State::Starting || !run.source().pids().isEmpty();
    const std::chrono::seconds spent(std::max<qint64>((goesOn ? now : run.lastWritten()) - *start, 0));
    if (status.hasEnded())
        return Tr::tr("cost %1").arg(hourly->of(spent));
    if (const std::optional<TimeLeft> left = goesOn ? TimeLeft::of(run) : std::nullopt)
        return Tr::tr("%1 so far, about %2 at its end").arg(hourly->of(spent), hourly->of(spent + left->duration));
    return Tr::tr("%1 so far").arg(hourly->of(spent));
}

} // namespace trainscope
