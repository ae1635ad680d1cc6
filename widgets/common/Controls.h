#pragma once

#include <QColor>
#include <QLabel>
#include <QString>
#include <QStringList>

#include <functional>

class QBoxLayout;
class QComboBox;
class QLineEdit;
class QMenu;
class QMimeData;
class QPainter;
class QPushButton;
class QTabBar;
class QToolButton;

namespace trainscope {

/// Chooses one of the looks in resources/theme.qss.
void setLook(QWidget *widget, const QString &look);

/// Labels never render HTML, since their text often comes from a host.
QLabel *makeLabel(const QString &text = {}, const QString &look = {});
QLabel *makeWrappingLabel(const QString &text = {}, const QString &look = {});
QLabel *makeHeading(const QString &text, double scale = 1.05);
/// A state in a word, on a wash of its colour.
QLabel *makePill();
QToolButton *makeFlatButton(const QString &text);
QToolButton *makeLinkButton(const QString &text);
QToolButton *makeIconButton(const QString &icon, const QString &name);
QToolButton *makeMenuButton(const QString &text, QMenu *menu);
QPushButton *makePrimaryButton(const QString &text);
QLineEdit *makeFilterField(const QString &name);
/// Its width does not follow its items, which often come from a log.
QComboBox *makeComboBox(const QString &name);
QFrame *makeCard();

/// A menu item with a tick.
QAction *addChoice(QMenu &menu, const QString &text, bool isChosen, const std::function<void()> &choose);

QBoxLayout *makeRow(int spacing, QWidget *owner = nullptr, QMargins margins = {});
QBoxLayout *makeColumn(int spacing, QWidget *owner = nullptr, QMargins margins = {});

/// Qt 6.4 leaves a gap for a hidden tab if it is told the same twice.
void setTabShown(QTabBar &bar, int index, bool isShown);
/// Takes the focus, passes over hidden tabs, and wraps round.
void stepToNextTab(QTabBar &bar);

/// A run's tick: a square in its colour, or an empty one. `left` is the middle of its left edge.
void paintTick(QPainter &painter, QPoint left, const QColor &color, bool ticked);

/// The local files among dragged ones.
QStringList localPaths(const QMimeData &data);

/// A tooltip that shows `text` as it is.
QString plainToolTip(const QString &text);
/// Text for a button or a menu, in which "&" is no mnemonic.
QString plainActionText(QString text);

/// A one-line label that gives way to a narrow window, and then shows its whole text as a tooltip.
class ElidedLabel : public QLabel
{
    Q_OBJECT

public:
    explicit ElidedLabel(const QString &look = {}, Qt::TextElideMode mode = Qt::ElideRight);

    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;

private:
    Qt::TextElideMode m_mode;
};

} // namespace trainscope
