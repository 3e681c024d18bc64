/* dlclose() unloads libpack, unless other threads may still be running its code. */
#ifndef PKI_RESIDENT_H
#define PKI_RESIDENT_H

/* Keeps the shared object that holds libpack loaded for good. Call it with no lock held. */
void pki_stay_loaded(void);

#endif
