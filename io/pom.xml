<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.mercer</groupId>
    <artifactId>mercer-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>mercer-io</artifactId>
  <name>Mercer io</name>
  <description>Table files in, model exports out</description>

  <properties>
    <module.name>dev.mercer.io</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.mercer</groupId>
      <artifactId>mercer-core</artifactId>
    </dependency>
  </dependencies>
</project>
