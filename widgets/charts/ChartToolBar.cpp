#include "widgets/charts/ChartToolBar.h"

#include "widgets/charts/ChartSettings.h"
#include "widgets/charts/SmoothingSlider.h"
#include "widgets/common/Controls.h"
#include "widgets/theme/Theme.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>

namespace trainscope {

template<typename T, typename Member>
void ChartToolBar::set(Member member, T value)
{
    ChartOptions options = m_settings.options();
    options.*member = value;
    m_settings.setOptions(options);
}

ChartToolBar::ChartToolBar(ChartSettings &settings, QWidget *parent)
    : QWidget(parent)
    , m_settings(settings)
    , m_resetZoom(makeFlatButton(tr("Reset zoom")))
    , m_axis(makeFlatButton({}))
    , m_smoothing(new SmoothingSlider(tr("Smoothing")))
    , m_logScale(makeFlatButton(tr("Log Y")))
    , m_ignoreOutliers(makeFlatButton(tr("Ignore outliers")))
{
    QLineEdit *filter = makeFilterField(tr("Filter charts"));
    setLook(filter, "compact");
    filter->setMaximumWidth(130);
    filter->setMinimumWidth(64);

    auto *axes = new QMenu(m_axis);
    for (int i = 0; i < xAxisIds().size(); ++i)
        axes->addAction(xAxisName(XAxis(i)), this, [this, i] { set(&ChartOptions::axis, XAxis(i)); });
    m_axis->setMenu(axes);
    m_axis->setPopupMode(QToolButton::InstantPopup);
    auto *smoothingLabel = new ElidedLabel("muted");
    smoothingLabel->setText(tr("Smoothing"));
    m_smoothing->setMinimumWidth(48);
    m_smoothing->setMaximumWidth(84);
    m_smoothing->setFocusPolicy(Qt::TabFocus);
    m_logScale->setCheckable(true);
    m_ignoreOutliers->setCheckable(true);
    setLook(m_resetZoom, "link");

    QBoxLayout *row = makeRow(theme::space::Small - 2, this);
    row->addStretch();
    row->addWidget(m_resetZoom);
    row->addWidget(filter);
    row->addWidget(m_axis);
    row->addWidget(smoothingLabel);
    row->addWidget(m_smoothing);
    row->addWidget(m_logScale);
    row->addWidget(m_ignoreOutliers);

    connect(filter, &QLineEdit::textChanged, this, &ChartToolBar::filterChanged);
    connect(m_resetZoom, &QToolButton::clicked, this, [this] { m_settings.resetZoom(); });
    connect(m_smoothing, &QSlider::valueChanged, this,
            [this] { set(&ChartOptions::smoothing, m_smoothing->weight()); });
    connect(m_logScale, &QToolButton::clicked, this, [this](bool on) { set(&ChartOptions::logScale, on); });
    connect(m_ignoreOutliers, &QToolButton::clicked, this, [this](bool on) { set(&ChartOptions::ignoreOutliers, on); });
    connect(&settings, &ChartSettings::changed, this, &ChartToolBar::showSettings);
    showSettings();
}

void ChartToolBar::showSettings()
{
    const ChartOptions &options = m_settings.options();
    m_resetZoom->setVisible(m_settings.isZoomed());
    m_axis->setText(tr("X: %1 ▾").arg(xAxisName(options.axis)));
    m_smoothing->showWeight(options.smoothing);
    m_smoothing->setToolTip(tr("Weight %1").arg(options.smoothing));
    m_logScale->setChecked(options.logScale);
    m_ignoreOutliers->setChecked(options.ignoreOutliers);
}

} // namespace trainscope
