lux_library(sheet PUBLIC lux_results lux_image lux_model)

# Built in, so that a picture needs no font on the machine that draws it.
find_file(LUXPROBE_FONT DejaVuSansMono.ttf REQUIRED NO_CMAKE_FIND_ROOT_PATH PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu-sans-mono-fonts dejavu TTF DOC "The lettering of pictures")
lux_embed(lux_sheet font_ttf ${LUXPROBE_FONT})
