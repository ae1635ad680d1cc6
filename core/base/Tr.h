#pragma once

#include <QCoreApplication>

namespace trainscope {

/// The translation context for code outside QObject classes. It has the class's name, which is what lupdate assumes
/// where it has not seen this header.
struct Tr
{
    Q_DECLARE_TR_FUNCTIONS(Tr)
};

} // namespace trainscope
