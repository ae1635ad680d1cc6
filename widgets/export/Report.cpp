#include "widgets/export/Report.h"

#include "core/base/Files.h"
#include "core/base/Secrets.h"
#include "core/base/Text.h"
#include "core/base/Tr.h"
#include "core/base/Units.h"
#include "core/compare/SettingDifferences.h"
#include "core/diagnosis/Explanation.h"
#include "core/runs/Outcome.h"
#include "widgets/export/ReportCharts.h"
#include "widgets/export/TargetFolder.h"
#include "widgets/theme/Theme.h"

#include <QCryptographicHash>
#include <QJsonDocument>

namespace trainscope {

namespace {

using Kind = Comparison::Column::Kind;

constexpr qsizetype MostValuesListed = 30;

/// The only way in which text enters the page.
QString escaped(const QString &text)
{
    return secrets::masked(text).toHtmlEscaped();
}

QString element(const QString &tag, const QString &html, const QString &style = {})
{
    const QString attribute = style.isEmpty() ? QString() : " class=\"" + style + u'"';
    return u'<' + tag + attribute + u'>' + html + "</" + tag + u'>';
}

QString section(const QString &id, const QString &title, const QString &html)
{
    if (html.isEmpty())
        return {};
    return "<section id=\"" + id + "\">" + element("h2", escaped(title)) + u'\n' + html + "</section>\n";
}

QString resource(const QString &name)
{
    return QString::fromUtf8(readSmallFile(":/report/" + name, 1 << 20).value_or(QByteArray()));
}

QString colorVariables(bool isDark)
{
    const theme::Colors &colors = theme::colors(isDark);
    QString css = QStringLiteral(":root{--page:%1;--card:%2;--border:%3;--text:%4;--muted:%5;--danger:%6;")
                      .arg(colors.window.name(), colors.surface.name(), colors.border.name(), colors.text.name(),
                           colors.muted.name(), colors.danger.name());
    for (int color = 0; color < theme::RunColorCount; ++color)
        css += QStringLiteral("--run%1:%2;").arg(color).arg(theme::runColor(color, isDark).name());
    return css + u'}';
}

QString verdictOf(const Comparison &table)
{
    const int best = table.bestRow(table.leadColumn);
    if (best < 0 || table.rows.size() < 2)
        return {};
    const QString text = Tr::tr("Best of %1: %2").arg(formatCount(table.rows.size()), table.textAt(best, 0));
    const QString figure = table.headingOf(table.leadColumn) + ": " + table.textAt(best, table.leadColumn);
    const QString result = joinNonEmpty({figure, table.caveat()}, QStringLiteral(" · "));
    return element("p", element("strong", escaped(text)) + u' ' + element("span", escaped(result), "muted"));
}

QString tableOf(const Comparison &table)
{
    QString headings;
    QStringList rows(table.rows.size());
    for (int column = 0; column < table.columns.size(); ++column) {
        const Comparison::Column &heading = table.columns[column];
        // Notes have a section of their own.
        if (heading.kind == Kind::Remark && heading.id == "notes")
            continue;
        headings += element("th", escaped(heading.title) + element("small", escaped(heading.detail)));
        const int best = table.rows.size() > 1 ? table.bestRow(column) : -1;
        for (int row = 0; row < table.rows.size(); ++row) {
            const bool isBest =
                best >= 0 && table.rows[best].cells[column].number == table.rows[row].cells[column].number;
            const QString difference = table.differenceTextAt(row, column);
            const QString aside =
                difference.isEmpty() ? QString() : u' ' + element("span", escaped(difference), "muted");
            rows[row] += element("td", escaped(table.textAt(row, column)) + aside, isBest ? "best" : QString());
        }
    }
    for (QString &row : rows)
        row = element("tr", row);
    const QString body = element("thead", element("tr", headings)) + element("tbody", rows.join(u'\n'));
    return verdictOf(table) + element("div", element("table", body), "card scrolls");
}

QString differingSettings(const QList<Run *> &runs)
{
    QString rows;
    for (const SettingSpread &spread : settingSpreads(runs)) {
        if (!spread.differs())
            break;
        QHash<QString, QStringList> spellings;
        for (const Run *run : runs) {
            if (const auto found = run->settings().find(spread.name); found != run->settings().end())
                spellings[comparableValue(found->value)] += found->value;
        }
        QStringList values = spellings.keys();
        std::ranges::sort(values, naturalLess);
        std::ranges::stable_sort(values, {},
                                 [](const QString &value) { return std::fmax(value.toDouble(), -HUGE_VAL); });
        QStringList parts;
        for (const QString &value : values.mid(0, MostValuesListed)) {
            const QStringList &all = spellings[value];
            parts += escaped(all.front()) + u' ' + element("span", QStringLiteral("×%1").arg(all.size()), "muted");
        }
        if (values.size() > MostValuesListed)
            parts += escaped(Tr::tr("and %1 more").arg(values.size() - MostValuesListed));
        if (spread.missing > 0)
            parts += element("span", escaped(Tr::tr("not set in %1").arg(spread.missing)), "muted");
        rows += element("tr", element("th", escaped(spread.name)) + element("td", parts.join(", "), "wraps"));
    }
    return rows.isEmpty() ? QString() : element("div", element("table", rows), "card scrolls");
}

QString notesOf(const QList<Run *> &runs)
{
    QString html;
    for (const Run *run : runs) {
        if (const RunSpec &spec = run->spec(); !spec.notes.isEmpty())
            html +=
                element("div", element("h3", escaped(spec.name)) + element("p", escaped(spec.notes), "note"), "card");
    }
    return html;
}

QString failuresOf(const QList<Run *> &runs)
{
    QString html;
    for (const Run *run : runs) {
        const std::optional<Cause> cause = Outcome::of(*run).cause;
        if (!cause)
            continue;
        const Error explanation = explain(*cause);
        const QString line = cause->line > 0 ? Tr::tr("Line %1").arg(cause->line) + ": " : QString();
        html += element("div",
                        element("h3", escaped(run->spec().name)) + element("p", escaped(explanation.cause), "danger")
                            + element("pre", escaped(line + cause->message))
                            + element("p", escaped(explanation.remedy), "muted"),
                        "card");
    }
    return html;
}

QString chartsIntroduction(const Report &report)
{
    if (report.charts.isEmpty())
        return {};
    QString legend;
    bool hasGroups = false;
    for (const LegendEntry &entry : report.charts.front()->plan().legend) {
        legend += QStringLiteral("<li style=\"--key:var(--run%1)\">").arg(entry.color % theme::RunColorCount)
                  + escaped(entry.label()) + "</li>";
        hasGroups = hasGroups || entry.runCount > 1;
    }
    QStringList remarks = {Tr::tr("Point at a chart for its values.")};
    if (report.options.smoothing > 0)
        remarks += Tr::tr("Training curves are smoothed, by %1 unless a chart has its own weight.")
                       .arg(report.options.smoothing);
    if (hasGroups) {
        remarks += report.options.band == Band::Range ? Tr::tr("A group shows its mean and range.")
                                                      : Tr::tr("A group shows its mean ± standard deviation.");
    }
    if (report.charts.size() > Report::MaxCharts)
        remarks += Tr::tr("These are the first %1 of %2 charts.").arg(Report::MaxCharts).arg(report.charts.size());
    return element("ul", legend, "legend") + element("p", escaped(remarks.join(u' ')), "muted")
           + element("noscript", escaped(Tr::tr("The charts need JavaScript."))) + "<div id=\"grid\"></div>";
}

} // namespace

QByteArray Report::toHtml() const
{
    QList<Run *> all;
    for (const Comparison::Entry &row : runs.rows)
        all += row.runs();
    const QString made = Tr::tr("%1 runs · made by Trainscope on %2")
                             .arg(formatCount(all.size()), QDateTime::currentDateTime().toString("yyyy-MM-dd hh:mm"));
    const QString body = element("h1", escaped(title)) + element("p", escaped(made), "muted")
                         + section("groups", Tr::tr("Groups"), groups ? tableOf(*groups) : QString())
                         + section("runs", Tr::tr("Runs"), tableOf(runs))
                         + section("settings", Tr::tr("Settings that differ"), differingSettings(all))
                         + section("charts", Tr::tr("Charts"), chartsIntroduction(*this))
                         + section("notes", Tr::tr("Notes"), notesOf(all))
                         + section("failures", Tr::tr("Failures"), failuresOf(all));

    // Without a "<", nothing in the data can end its element.
    QByteArray data = QJsonDocument(reportCharts(charts.mid(0, MaxCharts), options)).toJson(QJsonDocument::Compact);
    data.replace('<', "\\u003c");
    const QString script = resource("report.js");
    const QByteArray hash = QCryptographicHash::hash(script.toUtf8(), QCryptographicHash::Sha256).toBase64();
    const QString style = colorVariables(false) + "@media screen and (prefers-color-scheme:dark){"
                          + colorVariables(true) + u'}' + resource("report.css");
    return resource("report.html")
        .arg(Tr::tr("en", "The language of this translation, as HTML names it"), QString::fromLatin1(hash),
             escaped(title), style, body, QString::fromUtf8(data), script)
        .toUtf8();
}

Result<> Report::save(const QString &path) const
{
    TRY(checkFolderOf(path));
    return writeAtomically(path, toHtml());
}

} // namespace trainscope
