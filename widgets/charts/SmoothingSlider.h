#pragma once

#include "core/compare/ChartCurves.h"

#include <QSlider>

namespace trainscope {

/// Its last step stands for 0.999, which long runs need.
class SmoothingSlider : public QSlider
{
public:
    explicit SmoothingSlider(const QString &name)
        : QSlider(Qt::Horizontal)
    {
        setRange(0, Steps);
        setAccessibleName(name);
    }

    double weight() const { return std::min(double(value()) / Steps, ChartOptions::MostSmoothing); }

    /// It emits nothing.
    void showWeight(double shown)
    {
        const QSignalBlocker blocker(this);
        setValue(qRound(shown * Steps));
    }

private:
    static constexpr int Steps = 100;
};

} // namespace trainscope
