#pragma once

#include "core/diagnosis/Cause.h"

#include <QRegularExpression>

#include <vector>

namespace trainscope {

/// How much a line says about why a run ended. The lowest is believed, and among equals the first.
enum class Evidence { Decisive, Root, Event, Vague, Aftermath };

/// One kind of line in resources/formats/failures.yaml.
struct Signature
{
    enum class Role {
        Fault,
        Harmless,
        Ignores,  ///< The traceback that follows does not end the process.
        Chains,   ///< The traceback that follows continues the last.
        Restarts, ///< The launcher starts the workers again.
        Opens,
        Raises,
    };

    Role role = Role::Fault;
    Cause::Kind kind = Cause::Kind::Exception;
    Evidence level = Evidence::Event;
    bool ends = false;     ///< The line itself shows that a process is ending.
    bool explains = false; ///< It is a vendor's detail, which says what the RuntimeError above it meant.
    bool isCertain = true;
    QRegularExpression pattern;
    QStringList samples;
};

/// The built-in signatures. Any thread.
namespace signatures {

const std::vector<Signature> &all();

/// The first that matches, or null. Where it captures an exit status or a signal, the kind and level are that one's.
std::optional<Signature> match(const QString &line);
bool isRaised(const QString &line);

} // namespace signatures

} // namespace trainscope
