# A script that writes the checksums of STEM.jar and STEM.pom, as a Maven repository has them.
foreach(file ${STEM}.jar ${STEM}.pom)
  file(SHA1 ${file} checksum)
  file(WRITE ${file}.sha1 ${checksum})
endforeach()
