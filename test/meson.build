subdir('dtpools')
subdir('pack')
