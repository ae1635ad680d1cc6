#pragma once

#include "core/compare/ChartCurves.h"

#include <QObject>
#include <QPointer>
#include <QSet>

#include <optional>

namespace trainscope {

/// What linked charts share: how they draw, and how far they are zoomed.
class ChartSettings : public QObject
{
    Q_OBJECT

public:
    using QObject::QObject;

    const ChartOptions &options() const { return m_options; }
    void setOptions(const ChartOptions &options);

    /// Empty while the charts follow the data.
    const std::optional<ChartZoom> &zoom() const { return m_zoom; }
    void setZoom(std::optional<ChartZoom> zoom);
    /// Some chart is zoomed in Y, or in an X of its own.
    void setHasOwnZooms(bool hasAny);
    bool isZoomed() const { return m_zoom || m_hasOwnZooms; }
    /// Those too.
    void resetZoom();

    /// The runs that the others make way for. The pointers are only compared.
    const QSet<const QObject *> &highlighted() const { return m_highlighted; }
    void setHighlighted(const QSet<const QObject *> &runs);

signals:
    void changed();
    void optionsChanged();
    void zoomReset();
    void highlightChanged();

private:
    ChartOptions m_options;
    std::optional<ChartZoom> m_zoom;
    bool m_hasOwnZooms = false;
    QSet<const QObject *> m_highlighted;
};

} // namespace trainscope
