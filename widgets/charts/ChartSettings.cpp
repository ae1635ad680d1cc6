#include "widgets/charts/ChartSettings.h"

namespace trainscope {

void ChartSettings::setOptions(const ChartOptions &options)
{
    if (options == m_options)
        return;
    if (options.axis != m_options.axis)
        m_zoom.reset();
    m_options = options;
    emit optionsChanged();
    emit changed();
}

void ChartSettings::setZoom(std::optional<ChartZoom> zoom)
{
    if (std::exchange(m_zoom, zoom) != zoom)
        emit changed();
}

void ChartSettings::setHasOwnZooms(bool hasAny)
{
    if (hasAny == m_hasOwnZooms)
        return;
    m_hasOwnZooms = hasAny;
    emit changed();
}

void ChartSettings::resetZoom()
{
    setZoom({});
    emit zoomReset();
}

void ChartSettings::setHighlighted(const QSet<const QObject *> &runs)
{
    if (std::exchange(m_highlighted, runs) != runs)
        emit highlightChanged();
}

} // namespace trainscope
