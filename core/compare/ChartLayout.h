#pragma once

#include <QMap>
#include <QStringList>

#include <optional>

namespace trainscope {

struct ChartPlan;

/// A chart that the user has put together.
struct CustomChart
{
    /// As many as there are dash patterns.
    static constexpr int MaxLines = 6;

    QString id;
    QString title;     ///< Empty for its lines' own text.
    QStringList lines; ///< Each is a series' name or a formula.
    QString x;         ///< The same, or empty for the X of the other charts.

    QString key() const { return "custom " + id; }
    bool operator==(const CustomChart &) const = default;
};

/// How one chart differs from the rest. What is empty follows the tool bar, or the data.
struct ChartStyle
{
    std::optional<double> smoothing;
    std::optional<bool> logY;
    bool logX = false;
    std::optional<double> lowest;
    std::optional<double> highest;

    bool operator==(const ChartStyle &) const = default;
};

/// All that a project remembers about its charts. They go by their plans' keys.
struct ChartLayout
{
    QList<CustomChart> custom;
    QMap<QString, ChartStyle> styles;
    QStringList pinned;
    QStringList order;               ///< These charts trade their usual places, to stand in this order.
    QMap<QString, QString> sections; ///< Of the charts that were moved to another.
    QStringList folded;              ///< Sections.

    /// Gives each plan its style and its section, and sorts them. The section without a name comes first.
    void arrange(QList<ChartPlan> &plans) const;
    /// Puts a chart in the place of another. `arranged` is what arrange() made.
    void move(const QString &key, const QString &target, const QList<ChartPlan> &arranged);
    /// In place of the one with its id, or else after the others.
    void put(const CustomChart &chart);
    void remove(const CustomChart &chart);

    bool operator==(const ChartLayout &) const = default;
};

} // namespace trainscope
