#include "widgets/charts/ChartStylePopup.h"

#include "widgets/charts/SmoothingSlider.h"
#include "widgets/common/Controls.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QToolButton>

namespace trainscope {

using namespace theme::space;

namespace {

QLineEdit *makeBoundField(const QString &name)
{
    auto *field = new QLineEdit;
    field->setAccessibleName(name);
    field->setPlaceholderText(ChartStylePopup::tr("auto"));
    field->setFixedWidth(80);
    setLook(field, "compact");
    return field;
}

/// Empty for an empty field, and NaN for one that holds no number.
std::optional<double> boundIn(const QLineEdit &field)
{
    const QString text = field.text().remove(u'%').trimmed();
    if (text.isEmpty())
        return std::nullopt;
    bool isNumber = false;
    const double number = QLocale().toDouble(text, &isNumber);
    return isNumber && std::abs(number) < 1e300 ? number : Unknown;
}

QString boundText(const std::optional<double> &bound)
{
    return bound ? QLocale().toString(*bound, 'g', QLocale::FloatingPointShortest) : QString();
}

} // namespace

ChartStylePopup::ChartStylePopup(const ChartStyle &style, const ChartOptions &shared, QWidget *parent)
    : QFrame(parent, Qt::Popup)
    , m_style(style)
    , m_shared(shared)
    , m_smoothing(new SmoothingSlider(tr("This chart's smoothing")))
    , m_weight(makeLabel({}, "muted"))
    , m_logY(new QCheckBox(tr("Y")))
    , m_logX(new QCheckBox(tr("X")))
    , m_lowest(makeBoundField(tr("Lowest Y")))
    , m_highest(makeBoundField(tr("Highest Y")))
    , m_fault(makeWrappingLabel({}, "fault"))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setLook(this, "popup");
    m_weight->setMinimumWidth(fontMetrics().horizontalAdvance("0.999"));
    QToolButton *reset = makeLinkButton(tr("Same as the other charts"));

    QBoxLayout *smoothing = makeRow(Small);
    smoothing->addWidget(m_smoothing, 1);
    smoothing->addWidget(m_weight);

    QBoxLayout *scales = makeRow(Large);
    scales->addWidget(m_logY);
    scales->addWidget(m_logX);
    scales->addStretch();

    QBoxLayout *bounds = makeRow(Small);
    bounds->addWidget(m_lowest);
    bounds->addWidget(makeLabel(QStringLiteral("–"), "muted"));
    bounds->addWidget(m_highest);

    auto *form = new QFormLayout(this);
    form->setSizeConstraint(QLayout::SetFixedSize);
    form->setContentsMargins(Medium, Medium, Medium, Medium);
    form->setSpacing(Medium);
    form->addRow(tr("Smoothing"), smoothing);
    form->addRow(tr("Log scale"), scales);
    form->addRow(tr("Y range"), bounds);
    form->addRow(m_fault);
    form->addRow(reset);

    connect(m_smoothing, &QSlider::valueChanged, this, [this] {
        m_style.smoothing = m_smoothing->weight();
        announce();
    });
    connect(m_logY, &QCheckBox::clicked, this, [this](bool isOn) {
        m_style.logY = isOn == m_shared.logScale ? std::nullopt : std::optional(isOn);
        announce();
    });
    connect(m_logX, &QCheckBox::clicked, this, [this](bool isOn) {
        m_style.logX = isOn;
        announce();
    });
    connect(m_lowest, &QLineEdit::textEdited, this, &ChartStylePopup::readBounds);
    connect(m_highest, &QLineEdit::textEdited, this, &ChartStylePopup::readBounds);
    connect(reset, &QToolButton::clicked, this, [this] {
        m_style = {};
        showStyle();
        announce();
    });
    showStyle();
}

void ChartStylePopup::showStyle()
{
    m_smoothing->showWeight(m_style.smoothing.value_or(m_shared.smoothing));
    m_weight->setNum(m_smoothing->weight());
    m_logY->setChecked(m_style.logY.value_or(m_shared.logScale));
    m_logX->setChecked(m_style.logX);
    m_lowest->setText(boundText(m_style.lowest));
    m_highest->setText(boundText(m_style.highest));
    m_fault->hide();
}

void ChartStylePopup::readBounds()
{
    const std::optional<double> lowest = boundIn(*m_lowest);
    const std::optional<double> highest = boundIn(*m_highest);
    const bool isInOrder = lowest.value_or(-HUGE_VAL) < highest.value_or(HUGE_VAL);
    m_fault->setText(tr("Give numbers, the lower one first."));
    m_fault->setVisible(!isInOrder);
    if (!isInOrder)
        return;
    m_style.lowest = lowest;
    m_style.highest = highest;
    announce();
}

void ChartStylePopup::announce()
{
    m_weight->setNum(m_smoothing->weight());
    emit styleChosen(m_style);
}

} // namespace trainscope
