#include "core/workspace/ProjectFile.h"

#include "core/compare/ChartCurves.h"

#include <map>

namespace trainscope {

namespace {

const QStringList BetterIds = {"higher", "lower"};
const QStringList ValueIds = {"best", "last"};

template<typename T>
std::optional<T> readIfSet(const YAML::Node &map, const char *key)
{
    return map[key] ? std::optional(map[key].as<T>()) : std::nullopt;
}

template<typename T>
void writeIfSet(YAML::Node &map, const char *key, const std::optional<T> &value)
{
    if (value)
        map[key] = *value;
}

ChartStyle readStyle(const YAML::Node &node)
{
    const ChartStyle style{readIfSet<double>(node, "smoothing"), readIfSet<bool>(node, "log_y"),
                           yaml::optional(node, "log_x", false), readIfSet<double>(node, "lowest"),
                           readIfSet<double>(node, "highest")};
    if (!Range{0, ChartOptions::MostSmoothing}.contains(style.smoothing.value_or(0)))
        yaml::reject(node, Tr::tr("the smoothing is not from 0 to 0.999"));
    if (!std::isfinite(style.lowest.value_or(0)) || !std::isfinite(style.highest.value_or(0)))
        yaml::reject(node, Tr::tr("a chart's range is not finite"));
    return style;
}

ChartLayout readCharts(const YAML::Node &project)
{
    ChartLayout layout{.pinned = yaml::strings(project, "pinned_charts"),
                       .order = yaml::strings(project, "chart_order"),
                       .sections = QMap(yaml::optional<std::map<QString, QString>>(project, "chart_sections")),
                       .folded = yaml::strings(project, "folded_sections")};
    for (const YAML::Node &node : yaml::list(project, "charts")) {
        layout.custom += CustomChart{yaml::required<QString>(node, "id"), yaml::optional<QString>(node, "title"),
                                     yaml::strings(node, "lines"), yaml::optional<QString>(node, "x")};
        if (layout.custom.back().lines.size() > CustomChart::MaxLines)
            yaml::reject(node, Tr::tr("a chart has more than %1 lines").arg(CustomChart::MaxLines));
    }
    for (const YAML::Node &node : yaml::list(project, "chart_styles"))
        layout.styles.insert(yaml::required<QString>(node, "chart"), readStyle(node));
    return layout;
}

void writeCharts(YAML::Node &project, const ChartLayout &layout)
{
    for (const CustomChart &chart : layout.custom) {
        YAML::Node node;
        node["id"] = chart.id;
        yaml::setUnless(node, "title", chart.title);
        yaml::setStrings(node, "lines", chart.lines);
        yaml::setUnless(node, "x", chart.x);
        project["charts"].push_back(node);
    }
    for (const auto &[key, style] : layout.styles.asKeyValueRange()) {
        YAML::Node node;
        node["chart"] = key;
        writeIfSet(node, "smoothing", style.smoothing);
        writeIfSet(node, "log_y", style.logY);
        yaml::setUnless(node, "log_x", style.logX);
        writeIfSet(node, "lowest", style.lowest);
        writeIfSet(node, "highest", style.highest);
        project["chart_styles"].push_back(node);
    }
    yaml::setStrings(project, "pinned_charts", layout.pinned);
    yaml::setStrings(project, "chart_order", layout.order);
    yaml::setUnless(project, "chart_sections", layout.sections.toStdMap());
    yaml::setStrings(project, "folded_sections", layout.folded);
}

std::optional<Ranking> readRanking(const YAML::Node &project)
{
    const YAML::Node node = project["ranking"];
    if (!node)
        return std::nullopt;
    return Ranking{yaml::required<QString>(node, "series"), yaml::choice<int>(node, "better", BetterIds) == 0 ? 1 : -1,
                   yaml::choice<int>(node, "value", ValueIds) == 1};
}

} // namespace

std::optional<Goal> readGoal(const YAML::Node &owner)
{
    const YAML::Node node = owner["goal"];
    if (!node)
        return std::nullopt;
    return Goal{yaml::required<QString>(node, "series"), yaml::choice<int>(node, "better", BetterIds) == 0};
}

void writeGoal(YAML::Node &owner, const std::optional<Goal> &goal)
{
    if (goal) {
        owner["goal"]["series"] = goal->series;
        owner["goal"]["better"] = BetterIds[goal->isHigherBetter ? 0 : 1];
    }
}

ProjectSpec readProject(const YAML::Node &node)
{
    return {.name = yaml::optional<QString>(node, "name"),
            .formerNames = yaml::strings(node, "former_names"),
            .isFolded = yaml::optional(node, "folded", false),
            .goal = readGoal(node),
            .baseline = yaml::optional<QString>(node, "baseline"),
            .groupBy = yaml::strings(node, "group_by"),
            .listsGroups = yaml::optional(node, "list_groups", false),
            .series = {readRanking(node), yaml::strings(node, "columns")},
            .hiddenColumns = yaml::strings(node, "hidden_columns"),
            .charts = readCharts(node)};
}

YAML::Node writeProject(const ProjectSpec &project)
{
    YAML::Node node;
    node["name"] = project.name;
    yaml::setStrings(node, "former_names", project.formerNames);
    yaml::setUnless(node, "folded", project.isFolded);
    writeGoal(node, project.goal);
    yaml::setUnless(node, "baseline", project.baseline);
    yaml::setStrings(node, "group_by", project.groupBy);
    yaml::setUnless(node, "list_groups", project.listsGroups);
    if (const std::optional<Ranking> &ranking = project.series.ranking) {
        node["ranking"]["series"] = ranking->series;
        node["ranking"]["better"] = BetterIds[ranking->direction > 0 ? 0 : 1];
        node["ranking"]["value"] = ValueIds[ranking->isByLast ? 1 : 0];
    }
    yaml::setStrings(node, "columns", project.series.added);
    yaml::setStrings(node, "hidden_columns", project.hiddenColumns);
    writeCharts(node, project.charts);
    return node;
}

} // namespace trainscope
