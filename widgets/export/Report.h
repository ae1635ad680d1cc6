#pragma once

#include "core/base/Result.h"
#include "core/compare/Comparison.h"
#include "widgets/charts/ChartPanel.h"

namespace trainscope {

/// One HTML page about some runs, which needs no network. Every text in it is escaped, and has its secrets masked.
struct Report
{
    static constexpr qsizetype MaxCharts = 200;

    QString title;
    Comparison runs;
    std::optional<Comparison> groups;
    Charts charts;
    ChartOptions options;

    QByteArray toHtml() const;
    Result<> save(const QString &path) const;
};

} // namespace trainscope
