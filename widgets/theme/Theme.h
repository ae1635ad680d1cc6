#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>

/// The look of the program. The application's palette is its only state: everything here follows from that.
namespace trainscope::theme {

enum class Mode { System, Light, Dark };

struct Colors
{
    QColor window;
    QColor surface; ///< Cards and the sidebar.
    QColor raised;  ///< Hovered rows, tracks and tooltips.
    QColor border;
    QColor text;
    QColor muted;
    QColor accent;
    QColor onAccent;
    QColor selection;
    QColor good;
    QColor warning;
    QColor danger;
};

namespace space {
inline constexpr int Tight = 4;
inline constexpr int Small = 8;
inline constexpr int Medium = 12;
inline constexpr int Large = 20;
} // namespace space

void apply(Mode mode);
/// Unless the system is Chinese, the fallback font may draw shared characters in their Japanese forms.
void preferChineseGlyphs();

bool isDark();
/// A figure or a report has its own look, whatever the window's.
const Colors &colors(bool forDark = isDark());
/// Told apart with any kind of colour blindness. After the first eight they repeat, lighter or darker.
QColor runColor(int index, bool forDark = isDark());
inline constexpr int RunColorCount = 24;
QColor ansiColor(int index);
QColor withAlpha(QColor color, double alpha);

/// The application's font, scaled.
QFont font(double scale, QFont::Weight weight = QFont::Normal);
QFont monospaceFont();

/// One of resources/icons, tinted with whatever that colour is when it is drawn.
QIcon icon(const QString &name, QColor Colors::*tint = &Colors::muted);

} // namespace trainscope::theme
