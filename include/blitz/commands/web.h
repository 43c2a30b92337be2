// Fetching from the internet. Each command waits until it is done.
#ifndef BLITZ_COMMANDS_WEB_H
#define BLITZ_COMMANDS_WEB_H

#include "blitz/string.h"

/// Saves what an http or https address holds; 0 on success. A failure leaves the file as it was.
BB_EXTENSION BB_PYTHON BBInt bb_DownloadFile(BBString *url, BBString *file);
/// Gives the first TXT record of a domain; "" if it has none or cannot be asked.
BB_EXTENSION BB_PYTHON BBString *bb_GetDomainTXT(BBString *domain);
/// Gives the value of an item in a text like "name=value;other=value;"; "" if it has none.
BB_EXTENSION BB_PYTHON BBString *bb_ParseDomainTXT(BBString *txt, BBString *name);

#endif
