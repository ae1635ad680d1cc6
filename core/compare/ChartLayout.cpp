#include "core/compare/ChartLayout.h"

#include "core/compare/ChartPlan.h"

#include <QRegularExpression>

namespace trainscope {

namespace {

/// "grad" of "train/grad/layer1". A phase is none, since training and evaluation share their charts.
QString prefixOf(const QString &title)
{
    static const QRegularExpression prefixed(
        R"(\A(?:(?:train|training|val|valid|validation|eval|test)[/.])?+([^/.()]{1,60})(?:/|\.(?=\p{L})).)",
        QRegularExpression::CaseInsensitiveOption);
    return prefixed.match(title).captured(1).trimmed();
}

/// A prefix makes a section where two charts share it.
void assignSections(QList<ChartPlan> &plans)
{
    QHash<QString, int> counts;
    for (ChartPlan &plan : plans) {
        plan.section = plan.isHeadline || plan.isCustom() ? QString() : prefixOf(plan.title);
        ++counts[plan.section];
    }
    for (ChartPlan &plan : plans) {
        if (counts[plan.section] < 2)
            plan.section.clear();
    }
}

void applyOrder(QList<ChartPlan> &plans, const QStringList &order)
{
    QHash<QString, qsizetype> ranks;
    for (qsizetype rank = 0; rank < order.size(); ++rank)
        ranks.insert(order[rank], rank);
    QList<qsizetype> places;
    QList<ChartPlan> ordered;
    for (qsizetype place = 0; place < plans.size(); ++place) {
        if (ranks.contains(plans[place].key)) {
            places += place;
            ordered += plans[place];
        }
    }
    std::ranges::sort(ordered, {}, [&ranks](const ChartPlan &plan) { return ranks.value(plan.key); });
    for (qsizetype i = 0; i < places.size(); ++i)
        plans[places[i]] = ordered[i];
}

} // namespace

void ChartLayout::arrange(QList<ChartPlan> &plans) const
{
    assignSections(plans);
    QHash<QString, qsizetype> sectionRanks = {{QString(), 0}};
    for (ChartPlan &plan : plans) {
        plan.style = styles.value(plan.key);
        plan.isPinned = pinned.contains(plan.key);
        plan.section = plan.isPinned ? QString() : sections.value(plan.key, plan.section);
        if (!sectionRanks.contains(plan.section))
            sectionRanks.insert(plan.section, sectionRanks.size());
    }
    applyOrder(plans, order);
    std::ranges::stable_sort(
        plans, {}, [&](const ChartPlan &plan) { return std::pair(sectionRanks.value(plan.section), !plan.isPinned); });
}

void ChartLayout::move(const QString &key, const QString &target, const QList<ChartPlan> &arranged)
{
    const auto moved = std::ranges::find(arranged, key, &ChartPlan::key);
    const auto displaced = std::ranges::find(arranged, target, &ChartPlan::key);
    if (moved == arranged.end() || displaced == arranged.end() || moved == displaced)
        return;

    pinned.removeAll(key);
    if (displaced->isPinned)
        pinned += key;
    else if (moved->isPinned || moved->section != displaced->section)
        sections.insert(key, displaced->section);

    QStringList keys;
    for (auto plan = arranged.begin(); plan != arranged.end(); ++plan) {
        if (plan == moved || plan->section == displaced->section)
            keys += plan->key;
    }
    keys.move(keys.indexOf(key), keys.indexOf(target));
    // Charts that are not shown now keep their ranks.
    order = keys + order;
    order.removeDuplicates();
}

void ChartLayout::put(const CustomChart &chart)
{
    const auto known = std::ranges::find(custom, chart.id, &CustomChart::id);
    if (known == custom.end())
        custom += chart;
    else
        *known = chart;
}

void ChartLayout::remove(const CustomChart &chart)
{
    const QString key = chart.key();
    styles.remove(key);
    sections.remove(key);
    pinned.removeAll(key);
    order.removeAll(key);
    custom.removeIf([&key](const CustomChart &each) { return each.key() == key; });
}

} // namespace trainscope
