#pragma once

#include "core/series/Row.h"

#include <cmath>

namespace trainscope {

/// The mean and the sample standard deviation of some values, by Welford's method.
class Spread
{
public:
    void add(double value)
    {
        ++m_count;
        const double offset = value - m_mean;
        m_mean += offset / m_count;
        m_squares += offset * (value - m_mean);
    }

    int count() const { return m_count; }
    double mean() const { return m_count > 0 ? m_mean : Unknown; }
    /// Unknown for fewer than two values.
    double deviation() const { return m_count > 1 ? std::sqrt(m_squares / (m_count - 1)) : Unknown; }

private:
    int m_count = 0;
    double m_mean = 0;
    double m_squares = 0;
};

} // namespace trainscope
