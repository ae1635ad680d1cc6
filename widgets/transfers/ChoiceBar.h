#pragma once

#include "widgets/transfers/TransferActions.h"

#include <QWidget>

class QPushButton;

namespace trainscope {

/// A button for each thing that can be done with the selected rows. Choices with the same text are done together.
class ChoiceBar : public QWidget
{
public:
    explicit ChoiceBar(QWidget *parent = nullptr);

    void setChoices(const QList<transferActions::Choice> &choices);
    /// Offers the same, and `more`, in a context menu.
    void popUp(QPoint position, const QList<transferActions::Choice> &more = {});

private:
    QList<transferActions::Choice> m_choices;
    QList<QPushButton *> m_buttons;
};

} // namespace trainscope
