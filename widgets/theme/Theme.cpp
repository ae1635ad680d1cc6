#include "widgets/theme/Theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QFontInfo>
#include <QStyleFactory>
#include <QStyleHints>
#include <QToolTip>

namespace trainscope::theme {

namespace {

const Colors DarkColors = {0x14171b, 0x1c2127, 0x2a313a, 0x2f3741, 0xe7eaee, 0x939dab,
                           0x56b4e9, 0x0c1319, 0x243645, 0x2fc493, 0xe9a820, 0xf0726b};
const Colors LightColors = {0xf1f3f6, 0xffffff, 0xe6eaef, 0xd5dae1, 0x1b222b, 0x5b6674,
                            0x0a6fb5, 0xffffff, 0xdcecf9, 0x087a55, 0x966000, 0xc2342c};

bool systemIsDark()
{
#if QT_VERSION >= QT_VERSION_CHECK(6, 5, 0)
    if (const Qt::ColorScheme scheme = QApplication::styleHints()->colorScheme(); scheme != Qt::ColorScheme::Unknown)
        return scheme == Qt::ColorScheme::Dark;
#endif
    // The platform's palette can be seen only until ours has replaced it.
    static const bool atStart = isDark();
    return atStart;
}

QPalette paletteOf(const Colors &colors)
{
    QPalette palette(colors.surface, colors.window);
    const std::pair<QPalette::ColorRole, QColor> roles[] = {
        {QPalette::WindowText, colors.text},       {QPalette::Text, colors.text},
        {QPalette::ButtonText, colors.text},       {QPalette::BrightText, colors.danger},
        {QPalette::Base, colors.surface},          {QPalette::AlternateBase, colors.window},
        {QPalette::Highlight, colors.accent},      {QPalette::HighlightedText, colors.onAccent},
        {QPalette::Link, colors.accent},           {QPalette::LinkVisited, colors.accent},
        {QPalette::ToolTipBase, colors.raised},    {QPalette::ToolTipText, colors.text},
        {QPalette::PlaceholderText, colors.muted}, {QPalette::Mid, colors.border},
    };
    for (const auto &[role, color] : roles)
        palette.setColor(role, color);
    for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
        palette.setColor(QPalette::Disabled, role, withAlpha(colors.muted, 0.6));
    return palette;
}

QString styleSheetOf(const Colors &colors)
{
    QFile file(":/theme.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const std::pair<QString, QColor> names[] = {
        {"window", colors.window}, {"surface", colors.surface},    {"raised", colors.raised},
        {"border", colors.border}, {"text", colors.text},          {"muted", colors.muted},
        {"accent", colors.accent}, {"on-accent", colors.onAccent}, {"selection", colors.selection},
        {"good", colors.good},     {"warning", colors.warning},    {"danger", colors.danger},
    };
    for (const auto &[name, color] : names) {
        sheet.replace(u'@' + name + "-tint", withAlpha(color, 0.14).name(QColor::HexArgb));
        sheet.replace(u'@' + name, color.name());
    }
    return sheet;
}

} // namespace

void apply(Mode mode)
{
    const bool dark = systemIsDark() ? mode != Mode::Light : mode == Mode::Dark;
    if (qApp->styleSheet().isEmpty())
        QApplication::setStyle(QStyleFactory::create("Fusion"));
    QApplication::setPalette(paletteOf(dark ? DarkColors : LightColors));
    QToolTip::setPalette(QApplication::palette());
    qApp->setStyleSheet(styleSheetOf(colors()));
}

void preferChineseGlyphs()
{
    QFont font = QApplication::font();
    for (const QString &family :
         QStringList{"Noto Sans CJK SC", "Source Han Sans SC", "PingFang SC", "Microsoft YaHei UI"}) {
        if (QFontDatabase::hasFamily(family)) {
            font.setFamilies({QFontInfo(font).family(), family});
            QApplication::setFont(font);
            return;
        }
    }
}

bool isDark()
{
    return QApplication::palette().color(QPalette::Window).lightness() < 128;
}

const Colors &colors(bool forDark)
{
    return forDark ? DarkColors : LightColors;
}

QColor runColor(int index, bool forDark)
{
    // Okabe and Ito's palette, adjusted for contrast with each background.
    static const QColor onDark[] = {0x56b4e9, 0xe69f00, 0xcc79a7, 0x1fb88c, 0xf0e442, 0xe8702a, 0x8c8cf2, 0xc4cad2};
    static const QColor onLight[] = {0x0072b2, 0xd98e00, 0xc05f96, 0x009e73, 0x8a7d00, 0xd55e00, 0x5a4fcf, 0x48505a};
    const QColor base = forDark ? onDark[index % 8] : onLight[index % 8];
    const int round = index % RunColorCount / 8;
    return round == 0 ? base : round == 1 ? base.darker(145) : base.lighter(135);
}

QColor ansiColor(int index)
{
    const Colors &all = colors();
    const QColor byIndex[] = {all.muted,   all.danger,  all.good,   all.warning,
                              runColor(6), runColor(2), all.accent, all.text};
    return byIndex[index % 8];
}

QColor withAlpha(QColor color, double alpha)
{
    color.setAlphaF(static_cast<float>(color.alphaF() * alpha));
    return color;
}

QFont font(double scale, QFont::Weight weight)
{
    QFont font = QApplication::font();
    if (font.pointSizeF() > 0)
        font.setPointSizeF(font.pointSizeF() * scale);
    else
        font.setPixelSize(qRound(font.pixelSize() * scale));
    font.setWeight(weight);
#if QT_VERSION >= QT_VERSION_CHECK(6, 7, 0)
    font.setFeature("tnum", 1);
#endif
    return font;
}

QFont monospaceFont()
{
    QFont fixed = font(0.95);
    fixed.setFamilies({QFontDatabase::systemFont(QFontDatabase::FixedFont).family(), "DejaVu Sans Mono"});
    fixed.setStyleHint(QFont::Monospace);
    return fixed;
}

} // namespace trainscope::theme
